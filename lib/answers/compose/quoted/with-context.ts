import { overlaps, type Quote, wordsIn } from "@/lib/answers/draft";
import { INTRODUCES, isStep } from "@/lib/search/complete-match";
import { sentencesAround, splitPassage } from "./split-passage";

export const QUALIFIES =
  /^(?:but|however|unless|except|otherwise|provided|this (?:\w+ )?(?:does not|doesn['’]t|only|is not)|jedoch|aber|dies gilt|toutefois|cependant|sin embargo)\b|^但/i;
export const POINTS_BACK =
  /^(?:this|these|that|those|it|they|such|then|if (?:so|not)|in (?:this|that) case|dies\w*|dabei)\b/i;
/** "We will also pay…" adds to a rule that it does not repeat. */
const ADDS_ON = /^(?:\w+ ){1,2}also\b/i;

/** Adds the words without which some quotes would mislead or say nothing. */
export function withContext(quotes: Quote[]): Quote[] {
  const all: Quote[] = [];
  for (const quote of quotes.flatMap((each) => [each, ...neighboursOf(each), ...listOf(each)])) {
    if (!all.some((other) => overlaps(other, quote))) all.push(quote);
  }
  return all;
}

/** The sentence that it continues or is introduced by, and a "But…" after it. They may lie outside the passage. */
function neighboursOf(quote: Quote): Quote[] {
  if (quote.clause.kind === "row") return [];
  const around = sentencesAround(quote).map((span) => ({ ...quote, ...span }));
  const earlier = around.filter(({ end }) => end <= quote.start);
  const [before, after] = [earlier.at(-1), around.find(({ start }) => start >= quote.end)];
  const words = wordsIn(quote);
  // Lines that are not sentences hang from the last colon above them.
  const leadIn = earlier.findLast((each) => /[.!?。:：]$/.test(wordsIn(each)));
  const leansBack = (text: string): boolean => QUALIFIES.test(text) || POINTS_BACK.test(text) || ADDS_ON.test(text);
  return [
    before && leansBack(words) && ADDS_ON.test(wordsIn(before)) ? earlier.at(-2) : null,
    leadIn && INTRODUCES.test(wordsIn(leadIn)) ? leadIn : null,
    leansBack(words) ? before : null,
    after && (QUALIFIES.test(wordsIn(after)) || INTRODUCES.test(words)) ? after : null,
  ].flatMap((each) => each ?? []);
}

/** A lead-in brings its items, and a step brings the other steps. */
function listOf(quote: Quote): Quote[] {
  const pieces = splitPassage(quote.passage);
  if (isStep(quote)) return pieces.filter(isStep);
  if (!INTRODUCES.test(wordsIn(quote))) return [];
  return pieces.filter(({ clause }) => clause.ordinal > quote.clause.ordinal && clause.kind === "item");
}
