import { expect, test } from "vitest";
import { choosePeriod } from "./period";

const TODAY = "2026-03-18";

test("a preset ends today, and so does a period that runs on into the future", () => {
  expect(choosePeriod({}, TODAY)).toMatchObject({ from: "2026-02-17", to: TODAY, step: "day" });
  expect(choosePeriod({ last: "7" }, TODAY).buckets).toHaveLength(7);
  expect(choosePeriod({ from: TODAY, to: "9999-12-31" }, TODAY).buckets).toEqual([{ from: TODAY, to: TODAY }]);
});

test("a long period goes by weeks from Monday, or by months, and is cut at both ends", () => {
  const weeks = choosePeriod({ last: "365" }, TODAY).buckets;
  expect([weeks[0], weeks.at(-1)]).toEqual([
    { from: "2025-03-19", to: "2025-03-23" },
    { from: "2026-03-16", to: TODAY },
  ]);
  expect(choosePeriod({ from: "2024-01-15" }, TODAY).buckets[1]).toEqual({ from: "2024-02-01", to: "2024-02-29" });
});

test.each([
  [{ from: "2026-03-02", to: "2026-03-01" }, "not be after the last day"],
  [{ from: "2026-04-01" }, "not be after today"],
  [{ from: "2026-02-30" }, "from: must be a real date"],
  [{ from: "2001-01-01" }, "ten years"],
  [{ to: "0001-01-02" }, "1970"],
  [{ last: "8" }, "one of 7, 30, 90, 365"],
])("%o is refused with its cause", (given, cause) => {
  expect(() => choosePeriod(given, TODAY)).toThrow(cause);
});
