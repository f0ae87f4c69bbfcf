import { expect, test } from "vitest";
import { formatFigure } from "./measures";

test.each([
  [1, "100%"],
  [0.998, "99%"],
  [0.5, "50%"],
  [0.002, "1%"],
  [0, "0%"],
  [null, "–"],
])("an answered share of %s is shown as %s", (share, shown) => {
  expect(formatFigure("answeredShare", share)).toBe(shown);
});
