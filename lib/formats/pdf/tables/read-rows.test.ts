import { expect, it } from "vitest";
import { readDrawn } from "@/lib/formats/pdf/testing/read-drawn";

const XS = [60, 200, 330, 460];

/** Rows 24 points high from y = 200. A cell that begins with "*" is bold. */
function fill({ text }, rows) {
  for (const [row, cells] of rows.entries()) {
    for (const [at, cell] of cells.entries()) {
      if (cell) text(cell.replace("*", ""), XS[at] + 5, 207 + 24 * row, { bold: cell.startsWith("*") });
    }
  }
}

const HEADERS = ["*Item", "*Day", "*Season"];
const ROWS = [HEADERS, ["Lock", "£2", "£20"], ["Basket", "£3", "£30"]];
const READ = ["Item: Lock; Day: £2; Season: £20", "Item: Basket; Day: £3; Season: £30"];

it.each([
  ["ruled", (pen) => pen.grid(XS, [200, 224, 248, 272])],
  ["ruled only across", (pen) => [200, 224, 248, 272].map((y) => pen.rule(60, y, 460, y))],
  ["ruled only around its body", (pen) => [200, 224, 272].map((y) => pen.rule(60, y, 460, y))],
  ["striped", (pen) => [200, 248].map((y) => pen.doc.rect(60, y, 400, 24).fill("#dddddd"))],
  ["without borders", () => {}],
])("reads a table that is %s", async (_, draw) => {
  const { texts, body } = await readDrawn([
    (pen) => {
      draw(pen);
      fill(pen, ROWS);
    },
  ]);
  expect(texts).toEqual(READ);
  expect(body[0].cells.map(({ header, start, end }) => [header, body[0].text.slice(start, end)])).toEqual([
    ["Item", "Lock"],
    ["Day", "£2"],
    ["Season", "£20"],
  ]);
});

it("repeats a merged cell for each column and row that it spans", async () => {
  const { texts } = await readDrawn([
    (pen) => {
      pen.grid([60, 200, 460], [200, 224, 248, 296]);
      pen.rule(330, 200, 330, 224);
      pen.rule(330, 248, 330, 296);
      pen.rule(60, 272, 330, 272);
      fill(pen, [HEADERS, ["Lock", "Free"], ["Basket", "£3", "On request"], ["Trailer", "£9"]]);
    },
  ]);
  expect(texts).toEqual([
    "Item: Lock; Day: Free; Season: Free",
    "Item: Basket; Day: £3; Season: On request",
    "Item: Trailer; Day: £9; Season: On request",
  ]);
});

it("carries the headers, and a first cell that spans rows, to the next page", async () => {
  const page = (rows) => (pen) => {
    pen.grid(XS, [200, ...rows.map((_, at) => 224 + 24 * at)]);
    fill(pen, rows);
  };
  const { texts } = await readDrawn([
    page(ROWS),
    page([
      ["", "£4", "£40"],
      ["Trailer", "£9", "£90"],
    ]),
  ]);
  expect(texts).toEqual([...READ, "Item: Basket; Day: £4; Season: £40", "Item: Trailer; Day: £9; Season: £90"]);
});

it("spells out ticks and crosses, typed or drawn", async () => {
  const { texts } = await readDrawn([
    (pen) => {
      pen.grid(XS, [200, 224, 248, 272]);
      fill(pen, [HEADERS, ["Lock"], ["Basket"]]);
      pen.text("8", 205, 231, { font: "ZapfDingbats" });
      pen.text("4", 335, 231, { font: "ZapfDingbats" });
      pen.text("£20", 347, 231);
      pen.doc.moveTo(205, 260).lineTo(209, 265).lineTo(216, 255).stroke();
      pen.rule(335, 255, 345, 265);
      pen.rule(345, 255, 335, 265);
    },
  ]);
  expect(texts).toEqual(["Item: Lock; Day: No; Season: Yes, £20", "Item: Basket; Day: Yes; Season: No"]);
});

it("keeps a word that is also the name of every object's property", async () => {
  const { texts } = await readDrawn([(pen) => fill(pen, [...ROWS, ["El constructor", "£4", "£40"]])]);
  expect(texts).toEqual([...READ, "Item: El constructor; Day: £4; Season: £40"]);
});

it("reads terms beside their meanings as paragraphs with a run-in", async () => {
  const entries = [
    ["Station", "Any staffed place at which a bicycle can be hired or returned during opening hours."],
    ["Rental period", "The time from unlocking a bicycle until it is locked again at one of our stations."],
  ];
  const { body } = await readDrawn([
    ({ text }) => {
      for (const [at, [term, meaning]] of entries.entries()) {
        text(term, 60, 200 + 40 * at, { bold: true });
        text(meaning, 180, 200 + 40 * at, { width: 280 });
      }
    },
  ]);
  expect(body.map(({ text, runIn }) => [text.slice(0, runIn), text.slice(runIn + 1)])).toEqual(entries);
});

it("reads a numbered list that is laid out in a table in the order of its numbers", async () => {
  const { texts } = await readDrawn([
    (pen) => {
      pen.grid([60, 200, 330], [200, 224, 248]);
      fill(pen, [
        ["1. Chain", "3. Pedals"],
        ["2. Bell", "4. Spokes"],
      ]);
    },
  ]);
  expect(texts).toEqual(["1. Chain", "2. Bell", "3. Pedals", "4. Spokes"]);
});

it("splits a first column that the rules stop short of", async () => {
  const { texts } = await readDrawn([
    (pen) => {
      pen.grid(XS, [200, 224, 272]);
      pen.rule(200, 248, 460, 248);
      fill(pen, ROWS);
    },
  ]);
  expect(texts).toEqual(READ);
});

it("splits a box of bulleted entries with a value each, and repeats a note that runs beside them all", async () => {
  const { texts } = await readDrawn([
    (pen) => {
      pen.grid(XS, [200, 224, 290]);
      fill(pen, [HEADERS, ["• Lock", "£2"], ["• Basket", "£3"]]);
      pen.text("Free to all members who have paid for the whole of the year", 335, 231, { width: 110 });
    },
  ]);
  expect(texts).toEqual(
    READ.map((row) => row.replace(/£\d0/, "Free to all members who have paid for the whole of the year")),
  );
});

it("keeps a cell whose border an icon touches", async () => {
  const { texts } = await readDrawn([
    (pen) => {
      pen.grid(XS, [200, 224, 248, 272]);
      pen.grid([420, 440], [226, 240]);
      fill(pen, ROWS);
    },
  ]);
  expect(texts).toEqual(READ);
});
