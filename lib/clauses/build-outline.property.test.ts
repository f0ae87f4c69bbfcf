import fc from "fast-check";
import { expect, test } from "vitest";
import { buildOutline } from "./build-outline";
import { linkClauses } from "./link-clauses";
import { onPage } from "./testing/write-blocks";

const opening = fc.constantFrom(
  ..."|||1.|2.|1|2|1.1|1.2|2.1.1|(a)|(b)|(i)|(ii)|A.|B|Section 2|Teil A|0410|第一条|WARNING|Note:".split("|"),
);
const words = fc.oneof(
  fc.constantFrom(
    ..."|Repairs|DEFINITIONS|We do not cover:|We cover the Frame.|“Frame” means steel.|See clause 1.1 and page 2.|Clause 2 is deleted.|see Repairs".split(
      "|",
    ),
    "Long words ".repeat(40).trim(),
  ),
  fc.string({ unit: "grapheme", maxLength: 12 }).map((text) => text.replace(/\s+/g, " ").trim()),
);
const sometimes = (arbitrary) => fc.oneof({ arbitrary: fc.constant(undefined), weight: 3 }, { arbitrary, weight: 1 });
const anyBlock = fc
  .record({
    kind: fc.constantFrom("heading", "paragraph", "paragraph", "item", "row"),
    text: fc.tuple(opening, words).map((parts) => parts.join(" ").trim()),
    level: sometimes(fc.integer({ min: 1, max: 4 })),
    runIn: sometimes(fc.nat(20)),
    type: sometimes(fc.record({ size: fc.nat(20), bold: fc.boolean(), indent: fc.nat(40) })),
    layer: sometimes(fc.constantFrom("furniture", "contents", undefined)),
    side: sometimes(
      fc.record({ stance: fc.constantFrom("covered", "excluded"), header: fc.constant("Cover"), row: fc.nat(1) }),
    ),
  })
  .map((made) => ({
    ...made,
    lines: [],
    cells: made.kind === "row" ? [{ start: 0, end: made.text.length, header: null }] : undefined,
  }));
const documents = fc
  .array(anyBlock, { maxLength: 60, size: "max" })
  .map((blocks) => blocks.flatMap((each, at) => onPage(1 + (at >> 3), each)));
const holds = (check) => fc.assert(fc.property(documents, check), { seed: 7, numRuns: 150 });
const kept = (blocks) => blocks.filter(({ layer, text }) => layer !== "furniture" && text).map(({ text }) => text);

test("no text is lost, repeated or reordered, and every line still marks its own words", () => {
  holds((blocks) => {
    const before = structuredClone(blocks);
    const clauses = buildOutline(blocks);
    expect(clauses.map(({ text }) => text.replaceAll("\n", " ")).join(" ")).toBe(kept(blocks).join(" "));
    expect(clauses.flatMap(({ text, lines }) => lines.map(({ start, end }) => text.slice(start, end)))).toEqual(
      kept(blocks),
    );
    expect(blocks).toEqual(before);
  });
});

test("clauses are a tree in reading order, with offsets in range and names that fit", () => {
  holds((blocks) => {
    const open = [];
    buildOutline(blocks).forEach(({ parent, text, bodyStart, cells, label, path }, index) => {
      expect(parent === null || open.includes(parent)).toBe(true);
      open.splice(open.indexOf(parent) + 1, Infinity, index);
      expect([bodyStart, ...(cells ?? []).map(({ end }) => end)].every((at) => at >= 0 && at <= text.length)).toBe(
        true,
      );
      expect([label, ...path].every((name) => name.length <= 120)).toBe(true);
    });
  });
});

test("links join two different clauses, by words that are there", () => {
  holds((blocks) => {
    const clauses = buildOutline(blocks);
    for (const { from, to, span } of linkClauses(clauses, Array(8).fill({ width: 1, height: 1 }))) {
      expect(from).not.toBe(to);
      expect([clauses[from].kind, clauses[to].kind]).not.toContain("contents");
      expect(span === null || (span.start >= 0 && span.start < span.end && span.end <= clauses[from].text.length)).toBe(
        true,
      );
    }
  });
});
