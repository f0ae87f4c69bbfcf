import { expect, test } from "vitest";
import { findQuotes, withoutScraps } from "./find-quotes";

const quote = "We pay for new locks when your keys are stolen, up to the limit in your schedule";
const evidence = [{ document: "policy", quote }];
const found = (texts: string[], budget?: number) =>
  findQuotes(
    evidence,
    texts.map((text) => ({ document: "policy", text })),
    budget,
  )[0];

test("finds a quote whatever its case, spacing and hyphens, and with a stray mark inside", () => {
  expect(found([quote.toUpperCase().replace("STOLEN", "STO-\nLEN")])).toBe(true);
  expect(found([quote.replace("stolen,", "stolen7,")])).toBe(true);
});

test("finds a quote that a cut divides in two, and not half of it", () => {
  expect(found([quote.slice(40), quote.slice(0, 40)])).toBe(true);
  expect(found([quote.slice(0, 40)])).toBe(false);
});

test("does not find a quote that another column's words run through", () => {
  expect(found([`${quote.slice(0, 40)} ${"other words ".repeat(12)} ${quote.slice(40)}`])).toBe(false);
});

test("does not find a quote in another document, or beyond the budget", () => {
  expect(findQuotes(evidence, [{ document: "manual", text: quote }])).toEqual([false]);
  expect(found(["x".repeat(900), quote], 1000)).toBe(true);
  expect(found(["x".repeat(960), quote], 1000)).toBe(false);
});

test("drops scraps, unless there is nothing else", () => {
  const scrap = { document: "policy", quote: "Yes." };
  expect(withoutScraps([scrap, ...evidence])).toEqual(evidence);
  expect(withoutScraps([scrap])).toEqual([scrap]);
});
