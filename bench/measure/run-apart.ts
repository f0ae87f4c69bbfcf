import { fork } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { projectRoot, withTypeScript } from "@/bin/launcher/project";
import { AppError } from "@/lib/base/errors";
import { watchMemory } from "./watch-memory";

/** A module's `measure` export. It hands each result over as soon as it has it. */
export type Measure<Input, Result> = (input: Input, report: (result: Result) => Promise<void>) => Promise<void>;

/** Runs a module's `measure` in a process of its own. Each result comes with the peak memory up to that moment. */
export async function runApart<Input, Result>(
  module: URL,
  input: Input,
  onResult: (result: Result, peakMegabytes: number) => void,
): Promise<void> {
  const child = fork(fileURLToPath(new URL("child.ts", import.meta.url)), [module.href], {
    cwd: projectRoot,
    execArgv: withTypeScript,
    serialization: "advanced",
  });
  const memory = watchMemory(child.pid);
  child.on("message", async (result) => {
    if (result === "ready") return void child.send({ input });
    onResult(result as Result, await memory.peakMegabytes());
    child.send("taken", () => {});
  });
  const [code, signal] = await once(child, "exit");
  memory.stop();
  if (code !== 0)
    throw new AppError("internal", `${fileURLToPath(module)} stopped (${signal ?? `exit code ${code}`}).`);
}
