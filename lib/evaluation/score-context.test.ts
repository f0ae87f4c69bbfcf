import { expect, test } from "vitest";
import { scoreContext, scoreRanking } from "./score-context";

const [cover, exclusion] = ["We pay for storm damage to the roof", "Fences and gates are never included"];
const evidence = [cover, exclusion].map((quote) => ({ document: "policy", quote }));
const shown = (...texts: string[]) => texts.map((text) => ({ document: "policy", text }));
const filler = (length: number) => "x".repeat(length);

test("tells some evidence at the top, some in the context, and all of it apart", () => {
  expect(scoreContext(evidence, shown(cover, filler(4000), exclusion))).toEqual({ top: 1, hit: 1, complete: 0 });
  expect(scoreContext(evidence, shown(filler(1000), cover, exclusion))).toEqual({ top: 0, hit: 1, complete: 1 });
  expect(scoreContext(evidence, [])).toEqual({ top: 0, hit: 0, complete: 0 });
});

test("does not ask for all of evidence that is too long to show", () => {
  expect(scoreContext([{ document: "policy", quote: filler(3000) }], []).complete).toBeUndefined();
});

test("scores a ranking by the places where new evidence comes", () => {
  const { mrr, ndcg } = scoreRanking(evidence, shown(filler(20), cover, cover, exclusion));
  expect(mrr).toBe(0.5);
  expect(ndcg).toBeCloseTo(0.651, 3);
  expect(scoreRanking(evidence, shown(`${cover}. ${exclusion}`))).toEqual({ mrr: 1, ndcg: 1 });
  expect(scoreRanking(evidence, shown(cover)).ndcg).toBeCloseTo(0.613, 3);
  expect(scoreRanking(evidence, [])).toEqual({ mrr: 0, ndcg: 0 });
});
