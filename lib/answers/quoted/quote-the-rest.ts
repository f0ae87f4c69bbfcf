import { type Draft, lengthOf, overlaps, type Quote, wordsIn } from "@/lib/answers/draft";
import { type Evidence, isOwn } from "@/lib/answers/find-evidence";
import { keyTerms, sharedTerms } from "@/lib/answers/key-terms";
import type { Passage } from "@/lib/search/passage";
import { layOut } from "./lay-out";
import { scoreQuotes } from "./score-quotes";
import { splitPassage } from "./split-passage";
import { withContext } from "./with-context";

/** The most characters quoted of one linked passage, unless one sentence is longer. */
const LONGEST_PLACE = 360;
/** Definitions and references are left out beyond this many places. What limits or overrides the answer never is. */
const MOST_PLACES = 4;
const EXPLAINS: Passage["reason"][] = ["defines", "refers"];

/**
 * What belongs to an answer that has cited `said`, in either mode: the customer's own document if it has had no
 * word yet, then under "Also applies" the amendments, exclusions, warnings and definitions linked to what is shown.
 */
export async function quoteTheRest(question: string, said: Quote[], evidence: Evidence): Promise<Draft[]> {
  const shown = [...said];
  const drafts: Draft[] = [];
  const own = evidence.passages.find((passage) => isOwn(evidence, passage));
  if (own && !shown.some(({ passage }) => isOwn(evidence, passage))) {
    const quotes = await bestOf(own, question, shown);
    shown.push(...quotes);
    drafts.push(...layOut(quotes, "answer").map((draft): Draft => ({ ...draft, reason: "own" })));
  }
  let places = 0;
  // A linked passage comes after the one that links to it, so one pass finds an exclusion's definition too.
  for (const passage of evidence.passages) {
    const source = shown.filter((quote) => quote.passage === evidence.passages[passage.linkedFrom ?? -1]);
    if (passage.reason === "own" || !source.length) continue;
    if (EXPLAINS.includes(passage.reason) && places >= MOST_PLACES) continue;
    if (passage.reason === "defines" && !usesTerm(source, passage)) continue;
    const quotes = await bestOf(passage, question, shown);
    if (quotes.length) places++;
    shown.push(...quotes);
    drafts.push(...layOut(quotes, "also"));
  }
  return drafts;
}

/** A passage is linked to all its definitions, and only those of the words shown are of use. */
function usesTerm(quotes: Quote[], { excerpts: [first], language }: Passage): boolean {
  const term = keyTerms(first?.clause.heading ?? "", language);
  const used = keyTerms(quotes.map((quote) => `${quote.clause.leadIn ?? ""} ${wordsIn(quote)}`).join(" "), language);
  return sharedTerms(term, used).length === term.size;
}

/** A short passage whole. Of a long one, the sentences nearest to the question, and the earlier ones in a tie. */
async function bestOf(passage: Passage, question: string, shown: Quote[]): Promise<Quote[]> {
  const isNew = (quote: Quote): boolean => !shown.some((other) => overlaps(other, quote));
  const scored = await scoreQuotes(question, splitPassage(passage).filter(isNew), null);
  // A definition's first sentence is the one that defines.
  const ranked = passage.reason === "defines" ? scored : scored.sort((a, b) => b.score - a.score);
  const kept = ranked.filter((_, at) => at === 0 || lengthOf(ranked.slice(0, at + 1)) <= LONGEST_PLACE);
  return withContext(kept).filter(isNew);
}
