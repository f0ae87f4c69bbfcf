import type { Scores } from "./measures";

/** In the order in which evidence passes through them. */
export const LOSSES = ["reading", "access", "retrieval", "ranking", "abstention", "citation"] as const;
export type Loss = (typeof LOSSES)[number];

/**
 * The first stage after which no evidence was left, or null when the question went well.
 * It looks from the end, because a link can bring back a clause that retrieval missed.
 */
export function findLoss(scores: Scores, mayReadEvidence: boolean): Loss | null {
  if (scores.declined !== undefined) return scores.declined ? null : "abstention";
  if (scores.answered && scores.cited) return null;
  if (scores.hit) return scores.answered ? "citation" : "abstention";
  // Before recall, which can piece a quote that is not there together from two unrelated candidates.
  if (!scores.coverage) return "reading";
  if (scores.recall) return "ranking";
  return mayReadEvidence ? "retrieval" : "access";
}
