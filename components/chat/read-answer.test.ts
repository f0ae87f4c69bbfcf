import { expect, test } from "vitest";
import { readAnswer } from "./read-answer";

const sentence = (text, rest) => ({
  type: "data-sentence",
  data: { text, citations: [], kind: "statement", section: "answer", group: 0, quoted: true, ...rest },
});
const texts = (runs) => runs.map((run) => run.map(({ text }) => text));

test("an exclusion is never set in one place with cover, nor quoted words with written ones", () => {
  const { main, also, ending } = readAnswer({
    parts: [
      sentence("Yes.", { quoted: false }),
      sentence("We pay."),
      sentence("In full."),
      sentence("Not frost.", { excluded: true }),
      sentence("Frost means ice.", { section: "also", group: 1 }),
    ],
  });
  expect(texts(main)).toEqual([["Yes."], ["We pay.", "In full."], ["Not frost."]]);
  expect(texts(also)).toEqual([["Frost means ice."]]);
  expect(ending).toBeUndefined();
});

test("a citation is found by its index, and one that is withheld does not shift the others", () => {
  const parts = [
    { type: "data-citation", data: { index: 1, label: "4.2" } },
    sentence("We pay.", { citations: [0, 1] }),
  ];
  expect(readAnswer({ parts }).main[0][0].sources).toEqual([null, { index: 1, label: "4.2" }]);
});
