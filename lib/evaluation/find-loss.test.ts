import { expect, test } from "vitest";
import { findLoss } from "./find-loss";

test.each([
  [{ coverage: 0, answered: 1 }, true, "reading"],
  [{ coverage: 0, recall: 1, hit: 0 }, true, "reading"],
  [{ coverage: 1, answered: 1 }, false, "access"],
  [{ coverage: 1, answered: 0 }, true, "retrieval"],
  [{ coverage: 1, recall: 0.5 }, true, "ranking"],
  [{ coverage: 1, recall: 1, hit: 1, answered: 0 }, true, "abstention"],
  [{ coverage: 1, recall: 1, hit: 1, answered: 1, cited: 0 }, true, "citation"],
  [{ coverage: 1, recall: 0, hit: 1, answered: 1, cited: 1 }, true, null],
  [{ declined: 0 }, false, "abstention"],
  [{ declined: 1 }, false, null],
])("%j, with evidence open to the asker %s, is lost at %s", (scores, mayRead, stage) => {
  expect(findLoss(scores, mayRead)).toBe(stage);
});
