import { expect, it } from "vitest";
import { PROSE } from "@/lib/formats/pdf/testing/read-drawn";
import { needsOcr } from "./needs-ocr";

function layer(text, signs, size = 10) {
  const words = text.split(" ").map((word) => ({ text: word, y0: 400, y1: 410, size }));
  return { sheet: { words, height: 842 }, unmapped: 0, pictured: 0, lowSegments: 0, ...signs };
}

const shifted = PROSE.replace(/\S/g, (letter) => String.fromCharCode(letter.charCodeAt(0) - 29));

it.each([
  ["a scan with a stamp", layer("Received 3 May", { pictured: 1 }), true],
  ["letters drawn in outline", layer("", { lowSegments: 30_000 }), true],
  ["glyph numbers in place of letters", layer(shifted.replace(/[AEIOUY]/g, "K"), { unmapped: 1 }), true],
  ["a font without a map whose codes are the usual ones", layer(PROSE, { unmapped: 1 }), false],
  ["a cover with a title on a photograph", layer("Owner's guide", { pictured: 1 }, 40), false],
  ["a blank page", layer("", {}), false],
])("%s", (_, page, expected) => {
  expect(needsOcr(page)).toBe(expected);
});
