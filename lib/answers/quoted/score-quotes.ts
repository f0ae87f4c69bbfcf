import { type Quote, wordsIn } from "@/lib/answers/draft";
import { keyTerms, sharedTerms } from "@/lib/answers/key-terms";
import { log } from "@/lib/base/log";
import type { Reranker } from "@/lib/models/model";

export type Scored = Quote & { score: number };

/** The reranker's time grows with the text, and the customer is waiting. */
const MOST_RERANKED = 24;
/** What holding all of the question's words is worth, on the reranker's scale of log-odds. */
const WORDS_WEIGHT = 8;

/** How well each quote answers the question, by its words and, when there is one, by the reranker. */
export async function scoreQuotes(question: string, quotes: Quote[], reranker: Reranker | null): Promise<Scored[]> {
  const texts = quotes.map((quote) =>
    [quote.clause.heading, quote.clause.leadIn, wordsIn(quote)].filter(Boolean).join(" "),
  );
  const byWords = quotes.map((quote, at) => {
    const wanted = keyTerms(question, quote.passage.language);
    const shared = sharedTerms(wanted, keyTerms(texts[at] ?? "", quote.passage.language));
    return { ...quote, score: (WORDS_WEIGHT * shared.length) / Math.max(1, wanted.size) };
  });
  if (!reranker || quotes.length < 2) return byWords;
  const chosen = byWords.toSorted((a, b) => b.score - a.score).slice(0, MOST_RERANKED);
  try {
    const odds = await reranker.score(
      question,
      chosen.map((quote) => texts[byWords.indexOf(quote)] ?? ""),
    );
    const lowest = Math.min(...odds);
    return byWords.map((quote) => ({ ...quote, score: quote.score + (odds[chosen.indexOf(quote)] ?? lowest) }));
  } catch (error) {
    log.warn({ err: error }, "The reranker failed, so sentences are chosen by their words");
    return byWords;
  }
}
