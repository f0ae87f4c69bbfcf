import { Worker } from "node:worker_threads";
import { isAppError } from "@/lib/base/errors";
import { parseFile } from "@/lib/formats/parse-file";
import { OUT_OF_MEMORY, type ParseOutcome, type ParseReply, type ParseRequest } from "./messages";

// A parser can hold the main thread for minutes, in native code too, so another thread keeps watch.
const WATCHDOG = `
  const { megabytes, parent, lastWords } = require("node:worker_threads").workerData;
  setInterval(() => {
    const overgrown = process.memoryUsage.rss() > megabytes * 2 ** 20;
    if (!overgrown && process.ppid === parent) return;
    try {
      if (overgrown) require("node:fs").writeSync(2, lastWords);
    } finally {
      process.kill(process.pid, "SIGKILL");
    }
  }, 50);
`;

const [megabytes, parent] = process.argv.slice(2).map(Number);
new Worker(WATCHDOG, { eval: true, execArgv: [], workerData: { megabytes, parent, lastWords: OUT_OF_MEMORY } }).unref();

function reply(message: ParseReply): void {
  process.send?.(message);
}

async function parse({ bytes, fileName, ocr }: ParseRequest): Promise<ParseOutcome> {
  try {
    return { parsed: await parseFile(bytes, fileName, { ocr, onProgress: (progress) => reply({ progress }) }) };
  } catch (error) {
    const { code, message, cause } = isAppError(error)
      ? error
      : { code: "internal" as const, message: "The reader for this format could not start.", cause: error };
    return { error: { code, message, detail: cause instanceof Error ? cause.stack : undefined } };
  }
}

process.on("message", async (request: ParseRequest) => {
  reply({ ...(await parse(request)), megabytes: process.memoryUsage.rss() / 2 ** 20 });
});
process.on("disconnect", () => process.exit());
// Ctrl-C reaches the whole process group. The parent decides when to stop, or the file would be blamed for a crash.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => undefined);
