import fc from "fast-check";
import { expect, test } from "vitest";
import { splitSentences } from "./split-sentences";

const split = (text) => splitSentences(text).map(({ start, end }) => text.slice(start, end));

test.each([
  [["1. Lock the frame.", "Keep the key."]],
  [["4.2 Ask Dr. Lee for form No. 5 first.", "Then wait."]],
  [["Use a solvent, e.g. White spirit.", "Rinse well."]],
  [["It applies in the U.S. Virgin Islands and the U.K.", "The rest is excluded."]],
  [["The answer is no.", "Call us."]],
  [["The limit is in clause 9.3.", "It applies once."]],
  [["Yes.", "You can."]],
  [["Das gilt z. B. Für Räder gem. Nr. 3 ab dem 1. Januar.", "Sonst nicht."]],
  [["车辆应当上锁。", "钥匙由本人保管！"]],
])("splits into %j", (sentences) => {
  expect(split(sentences.join(" "))).toEqual(sentences);
});

test("a line break always ends a sentence", () => {
  expect(split("Ask Dr.\n Lee \n\nnow")).toEqual(["Ask Dr.", "Lee", "now"]);
});

test("a long paragraph is split in the same places throughout", () => {
  expect(split("Ask Dr. Lee about it. ".repeat(1000))).toEqual(Array(1000).fill("Ask Dr. Lee about it."));
});

test("the sentences hold every character but the space between them, in order", () => {
  const piece = fc.oneof(
    fc.constantFrom(". ", "\n", "No. ", "A", "。", " ", "x".repeat(3000)),
    fc.string({ unit: "grapheme" }),
  );
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const text = pieces.join("");
      expect(split(text).join("").replace(/\s/g, "")).toBe(text.replace(/\s/g, ""));
    }),
    { seed: 1, numRuns: 200 },
  );
});
