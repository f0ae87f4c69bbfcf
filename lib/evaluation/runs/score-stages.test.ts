import { expect, test } from "vitest";
import { changeOf, scoreStage } from "./score-stages";

const result = (questionId, lostAt, rest = {}) => ({ questionId, revision: 1, scores: {}, lostAt, ...rest });

test("a stage is scored on the questions that reached it, and a silent one reaches only abstention", () => {
  const results = [
    result("a", null),
    result("b", "retrieval"),
    result("c", "citation"),
    result("d", "abstention", { scores: { declined: 0 } }),
  ];
  expect(scoreStage("reading", results, [])).toEqual({ reached: 3, lost: 0, share: 1 });
  expect(scoreStage("ranking", results, [])).toEqual({ reached: 2, lost: 0, share: 1 });
  expect(scoreStage("abstention", results, [])).toEqual({ reached: 3, lost: 1, share: 2 / 3 });
  expect(scoreStage("citation", results, [])).toEqual({ reached: 2, lost: 1, share: 0.5 });
  expect(scoreStage("overall", results, [])).toEqual({ reached: 4, lost: 3, share: 0.25 });
});

test("a question that is new or edited makes no change", () => {
  const before = [result("a", null), result("b", null), result("edited", null)];
  const now = [
    result("a", null),
    result("b", "ranking"),
    result("edited", "access", { revision: 2 }),
    result("new", "access"),
  ];
  expect(scoreStage("overall", now, before).change).toBe(-0.5);
  expect(scoreStage("access", now, before)).toMatchObject({ lost: 2, change: 0 });
  expect(now.map((each, at) => changeOf(each, before[at]))).toEqual([null, "broke", null, null]);
  expect(changeOf(before[1], now[1])).toBe("mended");
});
