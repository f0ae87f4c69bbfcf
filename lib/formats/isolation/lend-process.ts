import { type ChildProcess, fork } from "node:child_process";
import { createRequire } from "node:module";
import type { Socket } from "node:net";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const IDLE_MILLISECONDS = 30_000;

type ParserProcess = {
  child: ChildProcess;
  megabytes: number;
  /** The end of what it wrote to standard error during this file. */
  lastWords: string;
};

/** As many as were in use at once, the last used last, each with the timer that ends it. */
const spares = new Map<ParserProcess, NodeJS.Timeout>();

/** A warm process if it has this memory cap, or else a new one. */
export function lendProcess(megabytes: number): ParserProcess {
  const parser = [...spares.keys()].at(-1);
  if (parser) takeSpare(parser);
  if (parser?.child.connected && parser.megabytes === megabytes) return Object.assign(parser, { lastWords: "" });
  parser?.child.kill("SIGKILL");
  return start(megabytes);
}

/** Keeps a process for the next file, since starting one costs more than reading a small file does. */
export function keepWarm(parser: ParserProcess): void {
  const end = (): void => {
    takeSpare(parser);
    parser.child.kill("SIGKILL");
  };
  spares.set(parser, setTimeout(end, IDLE_MILLISECONDS).unref());
}

function takeSpare(parser: ParserProcess): void {
  clearTimeout(spares.get(parser));
  spares.delete(parser);
}

function start(megabytes: number): ParserProcess {
  const here = dirname(fileURLToPath(import.meta.url));
  const loader = pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href;
  const child = fork(join(here, "parser-process.ts"), [String(megabytes), String(process.pid)], {
    execArgv: ["--import", loader, `--max-old-space-size=${Math.ceil(megabytes)}`],
    env: { ...process.env, TSX_TSCONFIG_PATH: join(here, "../../../tsconfig.json") },
    serialization: "advanced",
    stdio: ["ignore", "ignore", "pipe", "ipc"],
  });
  const parser = { child, megabytes, lastWords: "" };
  child.stderr?.on("data", (chunk: Buffer) => {
    parser.lastWords = (parser.lastWords + chunk).slice(-8000);
  });
  // An error while it is idle must not be thrown in the parent.
  child.on("error", () => child.kill("SIGKILL"));
  // Only the deadline of a file being read keeps the parent alive.
  child.unref();
  child.channel?.unref();
  (child.stderr as Socket | null)?.unref();
  return parser;
}
