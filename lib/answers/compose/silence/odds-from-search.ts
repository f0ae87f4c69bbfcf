import type { Passage, Query } from "@/lib/search/passage";

/** A logistic fit, made together with the judge's weight, to the benchmark's two sets with open questions and to the samples. */
const WEIGHTS = { base: -2.6, cosine: 6.35, sureReranker: 0.135, story: 2.3, followUp: -0.35 };
/** The reranker's low scores mean little, since it gives them to most stories. Above this they count. */
const RERANKER_SURE = -2;
const OPENS_QUESTION = /^(?:how|what|when|where|which|who|why|can|could|do|does|did|is|are|will|would|should)\b/i;
const FEWEST_WORDS_TOLD = 4;

/** The log-odds that passages answer a question, by search's scores. `found` has the best first. */
export function oddsFromSearch({ question, history }: Query, found: Passage[]): number {
  const scores = found.flatMap((passage) => passage.scores ?? []);
  // With no embedder, the share of the question's words that a passage holds stands in for the cosine.
  const cosine = Math.max(0, ...scores.slice(0, 2).map((each) => each.cosine ?? (1 + each.keyword) / 3));
  const sureReranker = Math.max(0, ...scores.map(({ rerank }) => (rerank ?? RERANKER_SURE) - RERANKER_SURE));
  return (
    WEIGHTS.base +
    WEIGHTS.cosine * cosine +
    WEIGHTS.sureReranker * sureReranker +
    WEIGHTS.story * Number(tellsAStory(question)) +
    // The conversation draws search to its topic, whatever a follow-up asks.
    WEIGHTS.followUp * Number(Boolean(history?.length))
  );
}

/** A story shares few words with the clause that settles it, so every small model scores it low. */
export function tellsAStory(message: string): boolean {
  const told = message.split(/(?<=[.!?,])\s+/).filter((part) => !/[?？]$/.test(part) && !OPENS_QUESTION.test(part));
  return (told.join(" ").match(/\S+/g)?.length ?? 0) >= FEWEST_WORDS_TOLD;
}
