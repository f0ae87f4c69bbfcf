import { examine } from "@/bin/doctor/examine";
import { FELL_SHORT, report } from "./report";

/** Prints what it finds, and returns the exit code. */
export async function doctor({ json }: { json?: boolean }): Promise<number> {
  const parts = await examine();
  const lines = parts.map(
    ({ name, state, summary, remedy }) =>
      `${state.padEnd(8)} ${name.padEnd(10)} ${[summary, remedy].filter(Boolean).join(" ")}`,
  );
  const healthy = parts.every(({ state }) => state !== "fault");
  await report(json, { healthy, parts }, lines.join("\n"));
  return healthy ? 0 : FELL_SHORT;
}
