import { Document, Packer, Paragraph, Table, TableCell, TableRow } from "docx";
import fc from "fast-check";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import type { Block } from "./block";
import { makeDocx, makeXlsx, makeZip, sheetData } from "./testing/make-office";
import { parse, read } from "./testing/read";

type Sample = { title: string; rows: string[][] };

const cells = (row: string[], tag: string) => row.map((cell) => `<${tag}>${cell}</${tag}>`).join("");
const textWriters = {
  "a.txt": ({ title, rows }: Sample) =>
    `${title}\n=====\n\nSee below.\n\n${rows.map((row) => row.join("   ")).join("\n")}\n`,
  "a.md": ({ title, rows: [head, ...body] }: Sample) =>
    `# ${title}\n\n${[head, ["-", "-", "-"], ...body].map((row) => `| ${row.join(" | ")} |`).join("\n")}\n`,
  "a.html": ({ title, rows }: Sample) =>
    `<html>\n<h1>${title}</h1>\n<table>${rows.map((row, at) => `<tr>${cells(row, at ? "td" : "th")}</tr>`).join("\n")}</table>`,
  "a.csv": ({ title, rows }: Sample) => `${title}\n\n${rows.map((row) => row.join(";")).join("\n")}\n`,
};
const writers = {
  ...textWriters,
  "a.xlsx": ({ title, rows }: Sample) => makeXlsx([{ name: "Sheet1", xml: sheetData([[title], [], ...rows]) }]),
  "a.docx": ({ title, rows }: Sample) => {
    const toRow = (row: string[]) =>
      new TableRow({ children: row.map((text) => new TableCell({ children: [new Paragraph(text)] })) });
    const children = [new Paragraph({ text: title, heading: "Heading1" }), new Table({ rows: rows.map(toRow) })];
    return Packer.toBuffer(new Document({ sections: [{ children }] }));
  },
};

const sample = (part = "Café filter"): Sample => ({
  title: "Spare parts",
  rows: [
    ["Part", "Price", "Term"],
    [part, "£9,50", "6 months"],
    ["Door seal", "£24,00", "12 months"],
  ],
});

function expectWellFormed(blocks: Block[]) {
  for (const { text, cells = [], runIn = 0, level = 1, lines } of blocks) {
    expect(text).toMatch(/^\S+(?: \S+)*$/);
    expect(text).not.toMatch(/[\p{Cc}\p{Cs}\u00ad\ufeff]/u);
    expect(lines).toEqual([]);
    expect(level).toBeGreaterThanOrEqual(1);
    expect(runIn).toBeLessThanOrEqual(text.length);
    for (const { header, start, end } of cells) {
      expect(text.slice(start, end)).toMatch(/^\S(?:.*\S)?$/);
      if (header) expect(text.slice(0, start).endsWith(`${header}: `)).toBe(true);
    }
  }
}

describe.each(Object.entries(writers))("every parser: %s", (name, write) => {
  test("gives a heading, and rows that keep their headers", async () => {
    const lines = await read(name, await write(sample()));
    expect(lines.filter((line) => line !== "p See below.")).toEqual([
      "h1 Spare parts",
      "r Part: Café filter; Price: £9,50; Term: 6 months",
      "r Part: Door seal; Price: £24,00; Term: 12 months",
    ]);
    expectWellFormed((await parse(name, await write(sample()))).blocks);
  });

  test("reads NFD, ligatures, soft hyphens and no-break spaces as the plain letters, under any name", async () => {
    const odd = await write(sample("Cafe\u0301\u00a0\ufb01l\u00adter"));
    expect(await read(`Übersicht ${name.toUpperCase()}`, odd)).toEqual(await read(name, await write(sample())));
  });

  test("answers a cut or corrupted file with clean blocks or a sentence", async () => {
    const whole = Buffer.from(await write(sample()));
    const damage = fc.tuple(fc.nat(whole.length - 1), fc.nat(255), fc.boolean());
    const property = fc.asyncProperty(damage, async ([at, byte, cut]) => {
      const result = await parse(name, cut ? whole.subarray(0, at) : Buffer.from(whole).fill(byte, at, at + 1)).catch(
        (error) => error,
      );
      if (result instanceof Error)
        expect(result).toMatchObject({ name: "AppError", message: expect.stringMatching(/^[A-Z].+\.$/) });
      else expectWellFormed(result.blocks);
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });
});

describe.each(Object.entries(textWriters))("every text format: %s", (name, write) => {
  const text = write(sample());
  const saved = {
    "UTF-8 with a mark": `\ufeff${text}`,
    "Windows line ends": text.replaceAll("\n", "\r\n"),
    "old Mac line ends": iconv.encode(text.replaceAll("\n", "\r"), "macintosh"),
    NULs: `${text.replace("Door", "Do\0or")}${"\0".repeat(300)}`,
    "Latin-1": iconv.encode(text, "latin1"),
    ...Object.fromEntries(
      ["utf-16le", "utf-16be", "utf-32le", "utf-32be"].flatMap((encoding) => [
        [encoding, iconv.encode(text, encoding)],
        [`${encoding} with a mark`, iconv.encode(`\ufeff${text}`, encoding)],
      ]),
    ),
  };

  test.each(Object.entries(saved))("%s reads as the clean file", async (_, content) => {
    expect(await parse(name, content)).toEqual(await parse(name, text));
  });

  test("keeps every word of any mix of marks, and stays well formed", async () => {
    // The header of a column that has no values is left out on purpose.
    const isKept = (mark: string) => name !== "a.csv" || !"\t|;".includes(mark);
    const marks = fc.constantFrom(
      " ",
      "\n",
      "\n\n",
      "\t",
      "- ",
      "1. ",
      "**",
      "|",
      ";",
      "# ",
      "<b>",
      "</b>",
      "<br>",
      "<li>",
      "✓",
      "\f",
    );
    const property = fc.asyncProperty(
      fc.array(fc.array(marks.filter(isKept), { maxLength: 3 }), { minLength: 1, maxLength: 12 }),
      async (gaps) => {
        const words = gaps.map((_, at) => `Word${at}x`);
        const { blocks } = await parse(name, gaps.map((gap, at) => `${gap.join("")} ${words[at]} `).join(""));
        expectWellFormed(blocks);
        for (const word of words) expect(blocks.map((block) => block.text).join(" ")).toContain(word);
      },
    );
    await fc.assert(property, { seed: 2, numRuns: 300 });
  });
});

test.each([
  ["blank.txt", " \n\n\t"],
  ["rules.md", "---\n\n***"],
  ["app.html", "<html><script>render()</script></html>"],
  ["commas.csv", ",,\n,,"],
  ["blank.docx", makeDocx("<w:p/>")],
  ["blank.xlsx", makeXlsx([{ name: "Sheet1", xml: "<sheetData/>" }])],
])("%s has no readable text", async (name, content) => {
  await expect(parse(name, content)).rejects.toMatchObject({
    code: "unreadable_file",
    message: expect.stringContaining("no readable text"),
  });
});

test("a ZIP is not one document", async () => {
  await expect(parse("all.zip", makeZip({ "a.txt": "Hello" }))).rejects.toThrow(/ZIP archive/);
});
