import { lengthOf, overlaps, type Quote, wordsIn } from "@/lib/answers/draft";
import { INTRODUCES } from "@/lib/search/complete-match";
import type { Passage } from "@/lib/search/passage";
import { scoreByWords } from "./score-by-words";
import { splitPassage } from "./split-passage";
import { withContext } from "./with-context";

const PASSAGES_READ = 4;
const MOST_PLACES = 3;
const MOST_CHARACTERS = 1150;
/** On the scale of `scoreByWords`: what a place lower in search's order costs, and each of the reranker's log-odds. */
const RANK_COST = 0.2;
const ODDS_COST = 0.05;
/** Just over 1, so that the best passage's other sentences stay in: a condition seldom repeats the question's words. */
const MARGIN = 1.1;

/** The sentences that answer best, with the words that they need, as one list for each passage, the best first. */
export function chooseQuotes(question: string, passages: Passage[]): Quote[][] {
  const matches = passages.filter(({ reason }) => reason === "match");
  const best = (matches.some(hasBody) ? matches.filter(hasBody) : matches).slice(0, PASSAGES_READ);
  const ranked = scoreByWords(question, best.flatMap(splitPassage))
    .map((quote) => ({ ...quote, score: quote.score - handicapOf(quote.passage, best) }))
    .sort((a, b) => b.score - a.score);
  const top = ranked[0]?.score ?? 0;
  const places = new Map<Passage, Quote[]>();
  for (const quote of ranked) {
    const chosen = [...places.values()].flat();
    const place = places.get(quote.passage);
    if (top - quote.score >= MARGIN || (!place && places.size >= MOST_PLACES)) continue;
    const isNew = (each: Quote): boolean => !chosen.some((other) => overlaps(other, each));
    const added = isNew(quote) ? withContext([quote]).filter(isNew) : [];
    if (!added.length || (chosen.length && lengthOf([...chosen, ...added]) > MOST_CHARACTERS)) continue;
    // A lead-in whose list is not there promises and does not say.
    if (chosen.length && added.every((each) => INTRODUCES.test(wordsIn(each)))) continue;
    places.set(quote.passage, [...(place ?? []), ...added]);
  }
  return best.map((passage) => places.get(passage) ?? []).filter((quotes) => quotes.length > 0);
}

/** A title page or a bare heading matches many questions and answers none. */
function hasBody({ excerpts }: Passage): boolean {
  return excerpts.some(({ clause }) => clause.kind !== "section" || clause.bodyStart < clause.text.length);
}

/** Search has read whole passages with better means than shared words, so its order weighs on each sentence. */
function handicapOf(passage: Passage, best: Passage[]): number {
  const [leading, own] = [best[0]?.scores?.rerank, passage.scores?.rerank];
  const gap = typeof leading === "number" && typeof own === "number" ? Math.max(0, leading - own) : 0;
  return RANK_COST * best.indexOf(passage) + ODDS_COST * gap;
}
