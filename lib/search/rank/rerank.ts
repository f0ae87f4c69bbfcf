import { type Signals, weigh } from "@/lib/base/linear-model";
import type { Reranker } from "@/lib/models/model";
import { scoreCardOf } from "@/lib/models/scores/score-card";
import type { ClausePosition } from "@/lib/search/expand/load-clauses";
import type { ParsedQuery } from "@/lib/search/query/parse-query";
import weights from "@/lib/search/weights.json";
import { byScore, type FusedCandidate } from "./fuse";

/** The reranker scores the passages within `margin` of the best: few when one stands out, many when none does. */
const DEPTH = { least: 4, most: 16, margin: 3.5 };
/** Passages at most this many positions apart count as neighbours. */
const REACH = 3;

export type Reranked = FusedCandidate & { rerankSignals: Signals<typeof weights.rerank> };

/**
 * Scores the best few passages with the reranker, on its score card's scale. Languages that it does not support are
 * skipped.
 */
export async function scoreWithReranker(
  question: ParsedQuery,
  fused: FusedCandidate[],
  reranker: Reranker,
): Promise<Map<FusedCandidate, number>> {
  const { reads, scale } = await scoreCardOf(reranker);
  const floor = (fused[0]?.scores.final ?? 0) - DEPTH.margin;
  const best = fused
    .slice(0, DEPTH.most)
    .filter(({ scores, reading }, rank) => (rank < DEPTH.least || scores.final >= floor) && reads(reading.language));
  const texts = best.map(({ context, text }) => `${context}\n${text}`);
  const scores = texts.length ? await reranker.score(question.text, texts) : [];
  return new Map(best.map((each, at) => [each, scale(scores[at] ?? 0)]));
}

/**
 * Reorders the passages. The reranker is trained on web queries and often misjudges a customer's story, so its score is
 * added to the fused score and never replaces it. A rule often spans several passages, so each score also moves towards
 * the best score among its neighbours and in its section.
 */
export function rerank(fused: FusedCandidate[], read: Map<FusedCandidate, number>): Reranked[] {
  // Reranker scores are centred on their mean, so that an unscored passage neither gains nor loses.
  const mean = [...read.values()].reduce((sum, score) => sum + score / read.size, 0);
  const reranked = fused.map((each): Reranked => {
    const { reading, passage, section, scores } = each;
    // `fused` is sorted, so the first passage found is the best one nearby.
    const behind = (isNear: (other: FusedCandidate) => boolean): number =>
      (fused.find((other) => other.reading === reading && isNear(other)) ?? each).scores.final - scores.final;
    const rerankSignals = {
      fused: scores.final,
      reranker: (read.get(each) ?? mean) - mean,
      neighbour: behind((other) => Math.abs(other.passage - passage) <= REACH),
      section: behind((other) => other.section === section),
    };
    const final = weigh(weights.rerank, rerankSignals);
    return { ...each, rerankSignals, scores: { ...scores, rerank: read.get(each) ?? null, final } };
  });
  return reranked.sort(byScore);
}

/** How many of the best passages come before the places reserved for the customer's own documents. */
const LEADING = 2;
const OWN_PLACES = 2;
/** For the length penalty: the fixed cost of reading any passage, and the shortest length that a passage counts as. */
const OVERHEAD_BYTES = 100;
const FEWEST_BYTES = 120;

export type Match = Reranked & { reason: "match" | "own" };

/**
 * Makes the final ranking, with places reserved for the customer's own documents, such as a schedule or an endorsement.
 */
export function chooseMatches(scored: Reranked[]): Match[] {
  const ranked = shortFirst(scored);
  const leading = ranked.slice(0, LEADING);
  // A schedule seldom resembles the question, but it holds the figure when the wording says "Limit: see your schedule".
  const own = ranked.filter(({ reading }) => reading.addressed === "own").slice(0, OWN_PLACES);
  const isReserved = (each: Reranked): boolean => own.includes(each) && !leading.includes(each);
  return [...new Set([...leading, ...own, ...ranked])].map((each) => ({
    ...each,
    reason: isReserved(each) ? "own" : "match",
  }));
}

/** The position of a match's first clause. */
export function placeOfMatch({ reading, parts }: Match): ClausePosition {
  return { readingId: reading.readingId, ordinal: parts[0]?.clause ?? 0 };
}

/** Keeps the best passage first, and sorts the rest with a length penalty so that more of them fit the budget. */
function shortFirst(ranked: Reranked[]): Reranked[] {
  const costOf = (text: string): number => Math.log(Math.max(Buffer.byteLength(text), FEWEST_BYTES) + OVERHEAD_BYTES);
  const worths = ranked
    .slice(1)
    .map((each) => ({ each, worth: each.scores.final - weights.order.length * costOf(each.text) }));
  return [...ranked.slice(0, 1), ...worths.sort((a, b) => b.worth - a.worth).map(({ each }) => each)];
}
