import { expect, test } from "vitest";
import { shareWithNeighbours, shortFirst } from "./order-for-reading";

const [manual, other] = [{}, {}];
const at = (passage, final, { source = manual, length = 400 } = {}) => ({
  source,
  passage,
  text: "a".repeat(length),
  scores: { final },
});
const places = (ranked) => ranked.map(({ passage }) => passage);

test("the passage beside the best one passes a slightly better one elsewhere", () => {
  expect(places(shareWithNeighbours([at(10, 9), at(40, 6), at(12, 5.9, { source: other }), at(11, 5.5)]))).toEqual([
    10, 11, 40, 12,
  ]);
});

test("a short passage passes a long one of like score, and never the best", () => {
  expect(
    places(shortFirst([at(1, 9, { length: 800 }), at(2, 8.9, { length: 800 }), at(3, 8.8, { length: 60 })])),
  ).toEqual([1, 3, 2]);
});
