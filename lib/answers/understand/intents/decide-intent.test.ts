import { expect, test } from "vitest";
import { decideIntent } from "./decide-intent";

const THRESHOLDS = { danger: 0.4, dangerInASentence: 0.5, sure: 0.6 };

test.each([
  [{ question: 1, list: 0.5, difference: 0.1 }, "list"],
  [{ question: 1, list: 0.5, difference: 0.6 }, "difference"],
  [{ question: 1, list: 0.49, difference: 0.1 }, undefined],
  [{ question: 0.4, complaint: 0.6, list: 0.9 }, undefined],
  [{ question: 0.6, danger: 0.4, difference: 0.9 }, undefined],
])("the scores %o want %s", (scores, wants) => {
  expect(decideIntent([scores], THRESHOLDS).wants).toBe(wants);
});
