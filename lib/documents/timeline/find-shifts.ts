import { addDays } from "@/lib/base/add-days";
import { type DatedEdition, type Days, layOutTimeline, type Period } from "./lay-out-timeline";

/** Days on which another edition would answer. Each is named by its present number, and null is none. */
export type Shift = Days & { was: number | null; becomes: number | null };

/** What would change on the calendar if one of a document's editions were as given. */
export function findShifts(editions: DatedEdition[], altered: DatedEdition): Shift[] {
  const before = layOutTimeline(editions);
  const after = layOutTimeline(editions.map((each) => (each.id === altered.id ? altered : each)));
  const numberOn = (periods: Period[], day: string): number | null => {
    const period = periods.findLast(({ from }) => (from ?? "") <= day);
    return editions.find(({ id }) => id === period?.editionId)?.number ?? null;
  };
  const starts = [...new Set([...before, ...after].map(({ from }) => from ?? ""))].sort();
  const shifts: Shift[] = [];
  for (const [at, start] of starts.entries()) {
    const [was, becomes] = [numberOn(before, start), numberOn(after, start)];
    const [next, last] = [starts[at + 1], shifts.at(-1)];
    const to = next ? addDays(next, -1) : null;
    if (last?.was === was && last.becomes === becomes) last.to = to;
    else shifts.push({ from: start || null, to, was, becomes });
  }
  return shifts.filter(({ was, becomes }) => was !== becomes);
}
