import { lengthOf, overlaps, type Quote } from "@/lib/answers/draft";
import type { Reranker } from "@/lib/models/model";
import type { Passage } from "@/lib/search/passage";
import { type Scored, scoreQuotes } from "./score-quotes";
import { splitPassage } from "./split-passage";
import { withContext } from "./with-context";

export const T = { passages: 4, budget: 900, margin: 4, rankCost: 1, finalCost: 10, placeMargin: 6, places: 3 };

/** The sentences that answer best, with the words that they need, from the best passage down. */
export async function chooseQuotes(
  question: string,
  passages: Passage[],
  reranker: Reranker | null,
): Promise<Quote[][]> {
  const best = passages.filter(({ reason }) => reason === "match").slice(0, T.passages);
  const scored = await scoreQuotes(question, best.flatMap(splitPassage), reranker);
  const first = best[0]?.scores?.final ?? 0;
  const ranked = scored
    .map(
      (quote): Scored => ({
        ...quote,
        score:
          quote.score -
          T.rankCost * best.indexOf(quote.passage) -
          T.finalCost * (first - (quote.passage.scores?.final ?? 0)),
      }),
    )
    .sort((a, b) => b.score - a.score);
  const top = ranked[0]?.score ?? 0;
  let chosen: Quote[] = [];
  for (const quote of ranked) {
    if (chosen.some((other) => overlaps(other, quote))) continue;
    const places = new Set(chosen.map(({ passage }) => passage));
    if (!places.has(quote.passage) && (places.size >= T.places || quote.score < top - T.placeMargin)) continue;
    if (quote.score < top - T.placeMargin - T.margin) continue;
    const added = withContext([quote]).filter((each) => !chosen.some((other) => overlaps(other, each)));
    if (chosen.length && lengthOf([...chosen, ...added]) > T.budget) continue;
    chosen = [...chosen, ...added];
  }
  return [...new Set(chosen.map(({ passage }) => passage))].map((place) =>
    chosen.filter(({ passage }) => passage === place),
  );
}
