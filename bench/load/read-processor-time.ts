import { readFile } from "node:fs/promises";
import { cpus } from "node:os";
import { findChild } from "@/bench/measure/list-family";
import { sum } from "@/bench/measure/timing";

const MS_A_TICK = 10;

/** Milliseconds since each began. `web` is its main thread, and `models` its other threads, which collect garbage too. */
export type ProcessorTime = Record<"web" | "models" | "embedded database" | "the rest" | "idle", number>;

/** From Linux's /proc. The rest is all else on the machine: PostgreSQL, the worker, this benchmark and its generator. */
export async function readProcessorTime(launcher: number | undefined): Promise<ProcessorTime> {
  const [server, embedded] = [await findChild(launcher, "web"), await findChild(launcher, "database")];
  const [web, whole] = [await usedBy(`${server?.pid}/task/${server?.pid}`), await usedBy(`${server?.pid}`)];
  const database = embedded ? await usedBy(`${embedded.pid}`) : 0;
  const times = cpus().map((cpu) => cpu.times);
  const busy = sum(times.map(({ user, nice, sys, irq }) => user + nice + sys + irq));
  const idle = sum(times.map((each) => each.idle));
  return { web, models: whole - web, "embedded database": database, "the rest": busy - whole - database, idle };
}

async function usedBy(path: string): Promise<number> {
  const stat = await readFile(`/proc/${path}/stat`, "utf8");
  const [user, system] = stat
    .slice(stat.lastIndexOf(")") + 2)
    .split(" ")
    .slice(11, 13);
  return (Number(user) + Number(system)) * MS_A_TICK;
}
