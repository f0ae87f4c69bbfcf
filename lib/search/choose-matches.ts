import type { Scored } from "./fuse";
import { shareWithNeighbours, shortFirst } from "./order-for-reading";
import type { Stage } from "./search-options";

/** The first passages are the best overall. Reserved places come after them. */
const LEADING = 2;
const OWN_PLACES = 2;

export type Match = Scored & { reason: "match" | "own" };

/** The ranking, with places kept for the customer's own schedule and endorsements. */
export function chooseMatches(scored: Scored[], without: readonly Stage[]): Match[] {
  const smoothed = without.includes("neighbours") ? scored : shareWithNeighbours(scored);
  const ranked = without.includes("short-first") ? smoothed : shortFirst(smoothed);
  const leading = ranked.slice(0, LEADING);
  // "Limit: see your schedule" resembles no question, and neither does the schedule.
  const own = without.includes("own-documents")
    ? []
    : ranked.filter(({ source }) => source.addressed === "own").slice(0, OWN_PLACES);
  const isReserved = (each: Scored): boolean => own.includes(each) && !leading.includes(each);
  return [...new Set([...leading, ...own, ...ranked])].map((each) => ({
    ...each,
    reason: isReserved(each) ? "own" : "match",
  }));
}
