import { expect, test } from "vitest";
import { describeForecast } from "./describe-forecast";

test("a roll-back names the customers who lose their wording", () => {
  const shifts = [
    { from: "2025-06-01", to: "2025-06-30", was: 2, becomes: 1, holders: 3 },
    { from: "2025-07-01", to: null, was: 2, becomes: null, holders: 1 },
  ];
  expect(describeForecast({ step: "roll-back", number: 2, shifts, otherHolders: 0, retired: false }, 2)).toEqual([
    "1 Jun 2025 to 30 Jun 2025, edition 1 answers in place of edition 2.",
    "3 customers whose holding begins in that time will get edition 1.",
    "From 1 Jul 2025, nothing answers in place of edition 2.",
    "1 customer whose holding begins in that time will get no answers from this document.",
    expect.stringContaining("citations still open"),
  ]);
});

test("publishing says when the edition gets another number", () => {
  const shifts = [{ from: null, to: null, was: 3, becomes: 2, holders: 0 }];
  expect(describeForecast({ step: "publish", number: 4, shifts, otherHolders: 0, retired: false }, 2)).toEqual([
    "Every day, edition 2 answers in place of edition 3.",
    expect.stringContaining("It becomes edition 4"),
  ]);
});
