import { expect, test } from "vitest";
import { passageOf } from "@/lib/answers/testing/passage-of";
import { cautionOptional } from "./caution-optional";
import { layOut } from "./quoted/lay-out";
import { splitPassage } from "./quoted/split-passage";

const standard = passageOf({ text: "We pay for storms." });
const sheds = passageOf({ text: "We pay for sheds.", path: ["Garden (optional)"] });
const keys = passageOf({ text: "We pay for keys.", path: ["Key care (optional)"] });

function said(...passages) {
  const withCaution = cautionOptional({ passages: [], clauses: new Map() }, "Optional.");
  return layOut(passages.flatMap(splitPassage), "answer")
    .flatMap(withCaution)
    .filter(({ kind }) => kind !== "lead-in")
    .map(({ text }) => text);
}

test("optional covers in a row share one caution", () => {
  expect(said(standard, sheds, keys)).toEqual([
    "We pay for storms.",
    "Optional.",
    "We pay for sheds.",
    "We pay for keys.",
  ]);
});

test("after standard cover, the next optional one has its own", () => {
  expect(said(sheds, standard, keys)).toEqual([
    "Optional.",
    "We pay for sheds.",
    "We pay for storms.",
    "Optional.",
    "We pay for keys.",
  ]);
});
