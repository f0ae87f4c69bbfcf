import type { Scored } from "./fuse";
import { shareWithNeighbours, shortFirst } from "./order-for-reading";
import type { Question } from "./read-question";
import { highest, scoreWords } from "./score-keywords";
import type { Stage } from "./search-options";

/** A part of a question is answered from among this many. */
const PART_DEPTH = 40;
/** The first passages are the best overall. Reserved places come after them. */
const LEADING = 2;
const OWN_PLACES = 2;
/** Beside the cosine to the part: the part's keywords, and the score for the whole question. */
const KEYWORD_SHARE = 0.3;
const WHOLE_SHARE = 0.01;
/** A part gets a place of its own only when no leading passage suits it about as well. */
const CLEARLY_BETTER = 0.1;

export type Match = Scored & { reason: "match" | "own" };

/** The ranking, with places kept for each part of a question and for the customer's own schedule and endorsements. */
export function chooseMatches(question: Question, scored: Scored[], without: readonly Stage[]): Match[] {
  const smoothed = without.includes("neighbours") ? scored : shareWithNeighbours(scored);
  const ranked = without.includes("short-first") ? smoothed : shortFirst(smoothed);
  const leading = ranked.slice(0, LEADING);
  const forParts = question.parts.flatMap((_, at) => bestForPart(question, at, ranked.slice(0, PART_DEPTH)));
  // "Limit: see your schedule" resembles no question, and neither does the schedule.
  const own = without.includes("own-documents")
    ? []
    : ranked.filter(({ source }) => source.addressed === "own").slice(0, OWN_PLACES);
  const chosen = new Set([...leading, ...forParts, ...own, ...ranked]);
  const isReserved = (each: Scored): boolean =>
    own.includes(each) && !leading.includes(each) && !forParts.includes(each);
  return [...chosen].map((each) => ({ ...each, reason: isReserved(each) ? "own" : "match" }));
}

/** Only among passages that rank well for the whole question, since "and how much?" alone could be about anything. */
function bestForPart({ index, parts }: Question, at: number, ranked: Scored[]): Scored[] {
  const keywords = scoreWords(index, parts[at]?.words ?? []);
  const most = highest(keywords) || 1;
  const suits = ({ cosines, number, scores }: Scored): number =>
    (cosines?.parts[at] ?? 0) + (KEYWORD_SHARE * (keywords.get(number) ?? 0)) / most + WHOLE_SHARE * scores.final;
  const best = ranked.toSorted((a, b) => suits(b) - suits(a)).slice(0, 1);
  return best.filter((each) =>
    ranked.slice(0, LEADING).every((leading) => suits(each) - suits(leading) > CLEARLY_BETTER),
  );
}
