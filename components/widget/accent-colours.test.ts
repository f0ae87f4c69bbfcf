import fc from "fast-check";
import { expect, test } from "vitest";
import { accentColours, contrast } from "./accent-colours";

const PANELS = { light: "#ffffff", dark: "#18181b" };
const colours = fc.integer({ min: 0, max: 0xffffff }).map((value) => `#${value.toString(16).padStart(6, "0")}`);

test("contrast is WCAG's", () => {
  expect(contrast("#000000", "#ffffff")).toBe(21);
  expect(contrast("#777777", "#ffffff")).toBeCloseTo(4.48, 2);
});

test("any accent gives legible text in both schemes", () => {
  const isLegible = (colour, scheme) => {
    const made = accentColours(colour, scheme);
    return [
      [made.accent, PANELS[scheme]],
      [made.accent, made["accent-soft"]],
      [made["on-accent"], made.accent],
      [made["on-brand"], made.brand],
      [made["on-brand"], made["brand-hover"]],
    ].every(([text, surface]) => contrast(text, surface) >= 4.5);
  };
  const examples = ["#ffffff", "#000000", "#777777"].flatMap((colour) => Object.keys(PANELS).map((at) => [colour, at]));
  fc.assert(fc.property(colours, fc.constantFrom("light", "dark"), isLegible), { seed: 1, numRuns: 200, examples });
});

test("a yellow stays yellow as a fill, under black, and is darkened only as text", () => {
  const { brand, accent, "on-brand": onBrand } = accentColours("#ffd400", "light");
  expect([brand, onBrand]).toEqual(["#ffd400", "#000000"]);
  expect(accent).not.toBe(brand);
});
