import { expect, test } from "vitest";
import { checkLimits, readCeiling, readFloor } from "./check-limits";
import { meansOf } from "./measures";

test("names each floor that is missed or was not measured", () => {
  const means = meansOf([{ hit: 1, answered: 1 }, { hit: 1, answered: 1 }, { hit: 0, answered: 1 }, { declined: 0 }]);
  expect(checkLimits({ means }, ["hit=66.7", "abstention=51", "faithfulness=1"].map(readFloor))).toEqual([
    "abstention is 50.0, under its floor of 51.",
    "faithfulness has a floor of 1, and no question measured it.",
  ]);
});

test("a bare name is the questions' before the conversations', and words have a ceiling", () => {
  const conversations = { means: { hit: 0.5, led: 0.4, wordsP50: 51, wordsP90: 90, understood: { danger: 0.9 } } };
  const floors = ["hit=90", "conversations.hit=90", "led=41", "understood.danger=100"].map(readFloor);
  const ceilings = ["wordsP50=50", "wordsP90=90"].map(readCeiling);
  expect(checkLimits({ means: meansOf([{ hit: 1 }]), conversations }, [...floors, ...ceilings])).toEqual([
    "conversations.hit is 50.0, under its floor of 90.",
    "led is 40.0, under its floor of 41.",
    "understood.danger is 90.0, under its floor of 100.",
    "wordsP50 is 51, over its ceiling of 50.",
  ]);
  expect(checkLimits({ means: meansOf([]), conversations }, [readFloor("hit=50")])).toEqual([]);
  expect(() => readCeiling("hit=50")).toThrow("such as wordsP50=50");
});

test.each(["hit", "wordsP50=50", "hits=90", "hit=101", "hit="])("refuses the floor %s", (text) => {
  expect(() => readFloor(text)).toThrow("such as hit=90");
});
