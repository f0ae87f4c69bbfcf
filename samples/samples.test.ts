import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import manifest from "./manifest.json";
import { booklets } from "./source/booklets";
import { drawBooklet } from "./source/draw-booklet";

const read = (path) => readFileSync(new URL(path, import.meta.url));
const linesOf = (path) =>
  String(read(path))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const turns = linesOf("conversations.jsonl").flatMap(({ id, customerId, turns }) =>
  turns.map((turn, at) => ({ ...turn, customerId, id: `${id}.${at + 1}` })),
);
const questions = [...linesOf("questions.jsonl"), ...turns.filter(({ intent }) => intent === "question")];

/** The text from a clause's number up to the next number. */
function clauseText({ document, page, clause }) {
  if (document.endsWith(".md")) {
    return String(read(`documents/${document}`))
      .split(/^#+ /m)
      .find((part) => part.startsWith(`${clause} `));
  }
  const blocks = booklets.find(({ file }) => file === document).pages[page - 1];
  return JSON.stringify(blocks)
    .split('"number":')
    .find((part) => part.startsWith(`"${clause}"`));
}

function filesFor(customerId) {
  const holdings = manifest.customers.find(({ id }) => id === customerId)?.holdings ?? [];
  const open = manifest.documents.filter(({ key, audience, effectiveFrom = "" }) => {
    const held = holdings.find(({ documentKey }) => documentKey === key);
    return ["public", `customer:${customerId}`].includes(audience[0]) && (!held || effectiveFrom <= held.from);
  });
  return [...new Map(open.map(({ key, file }) => [key, file])).values()];
}

test.each(booklets)("$file is what its source makes", async (booklet) => {
  expect((await drawBooklet(booklet)).equals(read(`documents/${booklet.file}`))).toBe(true);
});

test("the manifest lists every document", () => {
  const files = readdirSync(new URL("documents", import.meta.url)).filter((file) => !file.startsWith("."));
  expect(manifest.documents.map(({ file }) => file).sort()).toEqual(files.sort());
});

test.each(questions)("$id quotes the wording that applies to its asker", ({ customerId, answerable, evidence }) => {
  expect(evidence.length > 0).toBe(answerable);
  for (const place of evidence) {
    expect(filesFor(customerId)).toContain(place.document);
    expect(clauseText(place)).toContain(place.quote);
  }
});
