import { fork } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import { z } from "zod";
import { AppError } from "@/lib/base/errors";

type EmbeddedDatabase = { pid: number | undefined; ended: Promise<unknown>; stop(): Promise<void> };

const reportSchema = z.union([z.object({ ready: z.literal(true) }), z.object({ error: z.string() })]);
const tsx = pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href;

/** Starts PGlite in a process of its own, since a query blocks the thread that it runs on. */
export async function startEmbedded(dataDir: string): Promise<EmbeddedDatabase> {
  const child = fork(fileURLToPath(new URL("main.ts", import.meta.url)), [dataDir], { execArgv: ["--import", tsx] });
  const ended = once(child, "exit");
  const [message] = await Promise.race([
    once(child, "message"),
    ended.then(() => [{ error: "The embedded database stopped while it was starting." }]),
  ]);
  const report = reportSchema.parse(message);
  if ("error" in report) throw new AppError("unavailable", report.error);
  return {
    pid: child.pid,
    ended,
    async stop() {
      if (child.connected) child.disconnect();
      await ended;
    },
  };
}
