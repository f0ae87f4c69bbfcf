import { expect, test } from "vitest";
import { checkFloors, readFloor } from "./check-floors";
import { meansOf } from "./measures";

test("names each floor that is missed or was not measured", () => {
  const means = meansOf([{ hit: 1, answered: 1 }, { hit: 1, answered: 1 }, { hit: 0, answered: 1 }, { declined: 0 }]);
  expect(checkFloors(means, ["hit=66.7", "abstention=51", "faithfulness=1"].map(readFloor))).toEqual([
    "abstention is 50.0, under its floor of 51.",
    "faithfulness has a floor of 1, and no question measured it.",
  ]);
});

test.each(["hit", "hits=90", "hit=101", "hit="])("refuses the floor %s", (text) => {
  expect(() => readFloor(text)).toThrow("such as hit=90");
});
