import { byScore, type Scored } from "./fuse";

/** A passage gains this share of what it lacks to the best one within so many passages of it. */
const NEIGHBOUR_SHARE = 0.28;
const REACH = 3;
/** In points of score, for each factor of e in length. Every passage is taken to cost so many bytes more than its own. */
const LENGTH_COST = 1;
const OVERHEAD_BYTES = 100;

/** A rule runs on over several passages, and only one of them has the question's words. */
export function shareWithNeighbours(ranked: Scored[]): Scored[] {
  return ranked
    .map((each): Scored => {
      const near = ranked.filter(
        ({ source, passage }) => source === each.source && Math.abs(passage - each.passage) <= REACH,
      );
      const lack = Math.max(...near.map(({ scores }) => scores.final)) - each.scores.final;
      return { ...each, scores: { ...each.scores, final: each.scores.final + NEIGHBOUR_SHARE * lack } };
    })
    .sort(byScore);
}

/** The likeliest passage leads. After it the budget is best spent on what is likeliest for its length. */
export function shortFirst(ranked: Scored[]): Scored[] {
  const worth = new Map(
    ranked.map((each) => [
      each,
      each.scores.final - LENGTH_COST * Math.log(Buffer.byteLength(each.text) + OVERHEAD_BYTES),
    ]),
  );
  return [...ranked.slice(0, 1), ...ranked.slice(1).sort((a, b) => (worth.get(b) ?? 0) - (worth.get(a) ?? 0))];
}
