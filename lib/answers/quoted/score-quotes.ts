import { type Quote, wordsIn } from "@/lib/answers/draft";
import { keyTerms, sharedTerms } from "@/lib/answers/key-terms";
import { log } from "@/lib/base/log";
import type { Reranker } from "@/lib/models/model";

export type Scored = Quote & { score: number };

/** The reranker's time grows with the text, and the customer is waiting. */
export const S = { most: 24, words: 8, model: 1 };

/** By the share of the question's words that each quote holds. */
export function scoreByWords(question: string, quotes: Quote[]): Scored[] {
  return quotes.map((quote) => {
    const wanted = keyTerms(question, quote.passage.language);
    const shared = sharedTerms(wanted, keyTerms(inContext(quote), quote.passage.language));
    return { ...quote, score: (S.words * shared.length) / Math.max(1, wanted.size) };
  });
}

/** How well each quote answers the question, by its words and, when there is one, by the reranker. */
export async function scoreQuotes(question: string, quotes: Quote[], reranker: Reranker | null): Promise<Scored[]> {
  const byWords = scoreByWords(question, quotes);
  if (!reranker || quotes.length < 2) return byWords;
  const chosen = byWords.toSorted((a, b) => b.score - a.score).slice(0, S.most);
  try {
    const odds = await reranker.score(question, chosen.map(inContext));
    const lowest = Math.min(...odds);
    return byWords.map((quote) => ({
      ...quote,
      score: quote.score + S.model * (odds[chosen.indexOf(quote)] ?? lowest),
    }));
  } catch (error) {
    log.warn({ err: error }, "The reranker failed, so sentences are chosen by their words");
    return byWords;
  }
}

function inContext(quote: Quote): string {
  const { heading, leadIn, path } = quote.clause;
  return [heading ?? path.at(-1), leadIn, wordsIn(quote)].filter(Boolean).join(" ");
}
