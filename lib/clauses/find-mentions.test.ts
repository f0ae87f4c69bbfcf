import { expect, test } from "vitest";
import { parseFile } from "@/lib/formats/parse-file";
import { buildOutline } from "./build-outline";
import { findMentions, keysAround } from "./find-mentions";
import { linkClauses } from "./link-clauses";

async function read(markdown) {
  const clauses = buildOutline((await parseFile(Buffer.from(markdown), "a.md", { ocr: { languages: [] } })).blocks);
  const links = linkClauses(clauses, []);
  const mentions = clauses.flatMap((clause, at) =>
    findMentions(
      clause,
      links.filter(({ kind, from, to }) => (kind === "amends" ? to : from) === at),
    ),
  );
  return { clauses, links, mentions: mentions.map(({ kind, key, document }) => [kind, key, document]) };
}

test.each([
  ["Clause 4.2(b) is deleted.", [["amends", "#4.2.b", null]]],
  ["Notwithstanding section 4, we pay for hail.", [["amends", "#4", null]]],
  ["The “Lost Keys” cover is replaced by the following.", [["amends", "lost key", null]]],
  ["See clause 3.1 of the Home & Garden Policy.", [["refers", "#3.1", "Home & Garden Policy"]]],
  ["Storm (Home Policy clause 3.1) is included.", [["refers", "#3.1", "Home Policy"]]],
  ["Section 75 of the Consumer Credit Act is amended.", []],
])("%s", async (text, mentions) => {
  expect((await read(`# Endorsement\n\n${text}`)).mentions).toEqual(mentions);
});

test("what a document has itself is a link, and no mention", async () => {
  const { links, mentions } = await read(
    "# Home Policy\n\n1.1 We pay for hail.\n\n1.2 See Home Policy clause 1.1.\n\n1.3 Clause 1.1 is deleted.",
  );
  expect(mentions).toEqual([]);
  expect(links.map(({ kind }) => kind)).toEqual(["amends", "refers", "refers"]);
});

test("a number under another document's title is not this document's own", async () => {
  const { links, mentions } = await read("# Schedule\n\n3.1 Hail (Home Policy clause 3.2) is in.\n\n3.2 Fire is out.");
  expect(links).toEqual([]);
  expect(mentions).toEqual([["refers", "#3.2", "Home Policy"]]);
});

test("a clause answers to the numbers and headings above it", async () => {
  const { clauses } = await read("# Policy\n\n## Section 4 Lost keys\n\n4.2 We pay for:\n\n(a) locks;\n\n(b) safes.");
  expect(keysAround(clauses.at(-1))).toEqual(expect.arrayContaining(["#4.2.b", "#4.2", "#4", "lost key"]));
});
