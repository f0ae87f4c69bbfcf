import { type Quote, wordsIn } from "@/lib/answers/draft";
import { keyTerms, sharedTerms } from "@/lib/answers/key-terms";

type Scored = Quote & { score: number };

/**
 * Scores each quote from 0 to 1 by the question's words that it holds, the best at 1. A word counts for less the more
 * quotes have it, and for nothing when it is in the title, since it then names the product and not the point.
 */
export function scoreByWords(question: string, quotes: Quote[]): Scored[] {
  const held = quotes.map((quote) => {
    const { language, title } = quote.passage;
    const words = [quote.clause.heading, quote.clause.leadIn, wordsIn(quote)].join(" ");
    const named = keyTerms(title, language);
    return sharedTerms(keyTerms(question, language), keyTerms(words, language)).filter((term) => !named.has(term));
  });
  const weightOf = (term: string): number =>
    Math.log(1 + quotes.length / held.filter((terms) => terms.includes(term)).length);
  const sums = held.map((terms) => terms.reduce((sum, term) => sum + weightOf(term), 0));
  const best = Math.max(...sums) || 1;
  return quotes.map((quote, at) => ({ ...quote, score: (sums[at] ?? 0) / best }));
}
