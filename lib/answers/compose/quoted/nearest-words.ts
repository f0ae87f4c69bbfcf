import { lengthOf, type Quote } from "@/lib/answers/draft";
import type { Tie } from "@/lib/answers/gather/find-ties";
import type { Passage } from "@/lib/search/passage";
import { scoreByWords } from "./score-by-words";
import { splitPassage } from "./split-passage";

/** The most characters quoted of one place, unless one sentence is longer. */
const LONGEST_PLACE = 360;
/** The exclusion that decides a case often shares no word with the question, so a list of them comes whole. */
const LONGEST_LIMITS = 1200;

/** What to quote of a passage that is shown for a reason of its own: of the clauses that `tie` names, if it names any. */
export function nearestWords(question: string, passage: Passage, tie?: Tie): Quote[] {
  // What is left of a clause that is shown elsewhere may be only its heading.
  const all = splitPassage(passage).filter(({ clause, end }) => clause.kind === "row" || end > clause.bodyStart);
  const named = all.filter(({ clause }) => tie?.clauses?.to.includes(clause.ordinal));
  const quotes = named.length ? named : all;
  // A definition's first sentence is the one that defines.
  const ranked = tie?.kind === "defines" ? quotes : scoreByWords(question, quotes).sort((a, b) => b.score - a.score);
  const room = tie?.kind === "excludes" || tie?.kind === "warns" ? LONGEST_LIMITS : LONGEST_PLACE;
  return ranked.filter((_, at) => at === 0 || lengthOf(ranked.slice(0, at + 1)) <= room);
}
