import { byScore, type Scored } from "./fuse";

/** A passage gains this share of what it lacks to the best one within so many passages of it. */
const NEIGHBOUR_SHARE = 0.28;
const REACH = 3;
/** In points of score, for each factor of e in length. */
const LENGTH_COST = 1;
/** A passage costs a reader so many bytes beyond its own, and a bare heading no less than a sentence. */
const OVERHEAD_BYTES = 100;
const FEWEST_BYTES = 120;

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
  const costOf = (text: string): number =>
    LENGTH_COST * Math.log(Math.max(Buffer.byteLength(text), FEWEST_BYTES) + OVERHEAD_BYTES);
  const worths = ranked.slice(1).map((each) => ({ each, worth: each.scores.final - costOf(each.text) }));
  return [...ranked.slice(0, 1), ...worths.sort((a, b) => b.worth - a.worth).map(({ each }) => each)];
}
