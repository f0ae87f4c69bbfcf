import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { sum } from "./timing";

const EVERY_MS = 500;

export type MemoryWatch = { peakMegabytes(): Promise<number>; stop(): void };

/** Samples the resident memory of a process and all its descendants. Pages that they share count once for each. */
export function watchMemory(root: number | undefined): MemoryWatch {
  let peak = 0;
  const sample = async (): Promise<number> => {
    const { stdout } = await promisify(execFile)("ps", ["-A", "-o", "pid=,ppid=,rss="]);
    const processes = stdout.split("\n").map((line) => line.trim().split(/\s+/).map(Number));
    const family = new Set([root]);
    for (const member of family) for (const [pid, parent] of processes) if (parent === member) family.add(pid);
    peak = Math.max(peak, sum(processes.flatMap(([pid, , kilobytes = 0]) => (family.has(pid) ? kilobytes : []))));
    return Math.round(peak / 1024);
  };
  // A failure shows when the peak is asked for.
  const timer = setInterval(() => sample().catch(() => {}), EVERY_MS).unref();
  return { peakMegabytes: sample, stop: () => clearInterval(timer) };
}
