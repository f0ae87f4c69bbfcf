import { type ChildProcess, fork } from "node:child_process";
import { createRequire } from "node:module";
import type { Socket } from "node:net";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const IDLE_MILLISECONDS = 30_000;

export type ParserProcess = {
  child: ChildProcess;
  megabytes: number;
  /** The end of what it wrote to standard error during this file. */
  lastWords: string;
};

let spare: { parser: ParserProcess; timer: NodeJS.Timeout } | undefined;

/** The warm process if it has this memory cap, or else a new one. */
export function lendProcess(megabytes: number): ParserProcess {
  const parser = takeSpare();
  if (parser?.child.connected && parser.megabytes === megabytes) return Object.assign(parser, { lastWords: "" });
  parser?.child.kill("SIGKILL");
  return start(megabytes);
}

/** Keeps a process for the next file, since starting one costs more than reading a small file does. */
export function keepWarm(parser: ParserProcess): void {
  takeSpare()?.child.kill("SIGKILL");
  spare = { parser, timer: setTimeout(() => takeSpare()?.child.kill("SIGKILL"), IDLE_MILLISECONDS).unref() };
}

function takeSpare(): ParserProcess | undefined {
  const taken = spare;
  clearTimeout(taken?.timer);
  spare = undefined;
  return taken?.parser;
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
