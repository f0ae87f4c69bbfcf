import { expect, test } from "vitest";
import { chooseMatches } from "./rerank";

const at = (passage, final, length) => ({ reading: {}, passage, text: "a".repeat(length), scores: { final } });

test("a short passage passes a long one of like score, and never the best", () => {
  const matches = chooseMatches([at(1, 9, 800), at(2, 8.9, 800), at(3, 8.8, 60)], []);
  expect(matches.map(({ passage }) => passage)).toEqual([1, 3, 2]);
});
