import fc from "fast-check";
import { expect, test } from "vitest";
import { formatSynonyms, parseSynonyms } from "./synonym-lines";

test("blank lines, stray commas and spaces are forgiven", () => {
  expect(parseSynonyms(' excess ,deductible,\r\n\r\n免赔额、自付额\n12" pipe, "fire, theft"')).toEqual([
    ["excess", "deductible"],
    ["免赔额", "自付额"],
    ['12" pipe', "fire, theft"],
  ]);
});

test("saving the form unchanged keeps every set", () => {
  const phrase = fc
    .string({ unit: fc.constantFrom("a", " ", ",", '"', "、") })
    .map((text) => text.trim())
    .filter(Boolean);
  const sets = fc.array(fc.array(phrase, { minLength: 2 }));
  fc.assert(
    fc.property(sets, (given) => void expect(parseSynonyms(formatSynonyms(given))).toEqual(given)),
    { seed: 1 },
  );
});
