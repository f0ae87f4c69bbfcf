import { expect, test } from "vitest";
import { findNamedClauses } from "./find-named-clauses";

const CLAUSES = [
  ["Contents", "4.2 Boats 3", null, { kind: "contents" }],
  ["4.2", "4.2 Boats", null, { heading: "Boats" }],
  ["4.2", "We do not hire out:", 1],
  ["4.2(b)", "(b) canoes after dark, or in a flood warning.", 2],
  ["42", "42 Bring a towel.", null],
  ["1", "1 Bring a towel.", null],
  ["1", "1 Pay at the gate.", null],
].map(([label, text, parent, rest], ordinal) => ({
  label,
  text,
  parent,
  ordinal,
  kind: "item",
  heading: null,
  ...rest,
}));

test.each([
  ["4.2", "", [1]],
  ["boats", "", [1]],
  ["Clause 4.2 (B).", "", [3]],
  ["4,2", "", [1]],
  ["42", "", [4]],
  ["1", "", [5, 6]],
  ["9", "", []],
  ["", "Canoes after  dark", [3]],
  ["42", "pay at the gate", [6]],
  ["", "Bring a towel", [4, 5]],
  ["1", "Bring a towel", [5]],
  ["4.2(b)", "do not hire out: (b) canoes", [2, 3]],
  ["", "canoes after dark, or in a flood warnings", [3]],
  ["4.2", "kayaks are free", []],
])("the label %j with the quote %j", (label, quote, ordinals) => {
  expect(findNamedClauses(CLAUSES, label, quote).map(({ ordinal }) => ordinal)).toEqual(ordinals);
});
