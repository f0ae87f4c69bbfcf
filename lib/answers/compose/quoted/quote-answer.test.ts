import { expect, test } from "vitest";
import { passageOf } from "@/lib/answers/testing/passage-of";
import { quoteAnswer } from "./quote-answer";
import { splitPassage } from "./split-passage";

const path = ["Garden (optional)"];
const standard = passageOf({ text: "We pay for storms.", stance: "covered" });
const extra = passageOf({ text: "We pay for sheds.", stance: "covered", path });
const extraLimit = passageOf({ text: "Fences are left out.", stance: "excluded", path });
const quoted = (...passages) =>
  quoteAnswer(passages.map(splitPassage), { passages, ties: [], clauses: new Map() }, null).flatMap(
    ({ text, quotes }) => (quotes.length ? text : []),
  );

test("standard cover leads, and an add-on's exclusions are quoted only where it does not answer", () => {
  expect(quoted(extraLimit, extra, standard)).toEqual(["We pay for storms.", "We pay for sheds."]);
  expect(quoted(extraLimit)).toEqual(["Fences are left out."]);
});
