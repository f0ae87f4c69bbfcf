import fc from "fast-check";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { makeImportReport } from "./import-report";
import { readCsvRows } from "./read-csv-rows";
import { formatCsv, writeCsv } from "./write-csv";

const COLUMNS = { id: { required: true, aliases: ["customer id"] }, name: {}, note: {} };
const read = (content) => readCsvRows(Buffer.from(content), COLUMNS);
const CLEAN = 'id,name\n007,"Müsli, canoë"\n8,Café\n';

test.each([
  ["plain", CLEAN],
  ["with a byte order mark and CRLF", `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`],
  ["as UTF-16 with tabs", iconv.encode("\ufeffid\tname\r\n007\tMüsli, canoë\r\n8\tCafé", "utf16le")],
  ["as Windows-1252 with semicolons", iconv.encode("id;name\n007;Müsli, canoë\n8;Café", "windows-1252")],
  ["with a declared separator", "sep=|\nid|name\n007|Müsli, canoë\n8|Café"],
  ["with its own spelling of the header", ' NAME (optional) ,Customer_ID*,\n"Müsli, canoë", 007 ,\nCafé,="8",'],
  ["under a title, with blank rows", `Customers\n\n${CLEAN.replace("\n8", "\n,\n\nid,name\n8")}`],
])("a file saved %s reads like a clean one", (_, content) => {
  expect(read(content).rows.map(({ values }) => values)).toEqual([
    { id: "007", name: "Müsli, canoë", note: "" },
    { id: "8", name: "Café", note: "" },
  ]);
});

test("a row has the line that it begins on, and the header decides the separator", () => {
  const { rows, present, ignored } = read('sep=,\n\nid,note,town\n1,"two\nlines"\n\n2,a;b;c;d\n3,x,y,z\n');
  expect(rows.map(({ line, fault }) => [line, Boolean(fault)])).toEqual([
    [4, false],
    [7, false],
    [8, true],
  ]);
  expect({ present, ignored }).toEqual({ present: ["id", "note"], ignored: ["town"] });
  expect(read("id,note\n1,a;b\n2,c;d\n3,e;f\n4\n").rows[0].values.note).toBe("a;b");
});

test.each([
  ["", "The file is empty."],
  ["id,name\n\n", "a header and no rows"],
  ["name,town\nA,B", "no column named “id”. Line 1 reads: name, town"],
  ["id,Customer ID\n1,2", "“id” and “Customer ID” both give the id"],
  ['id\n1\n"2\n3', "line 3 is never closed"],
  ["PK\x03\x04\x14\0", "not a CSV file"],
])("%j is refused as a whole", (content, cause) => {
  expect(() => read(content)).toThrow(cause);
});

test.each([
  "=1+1",
  "+1",
  "-1",
  "@SUM(A1)",
  "\tx",
  "  =1",
  "\n=1",
  "\u200b=1",
  "\u3000＝1",
  "＠a",
  "007",
  "1234567890123456",
])("%j is written so that a spreadsheet keeps it as text", (text) =>
  expect(formatCsv(["a"], [[text]])).toBe(`\ufeff"a"\r\n"'${text}"\r\n`),
);

test("what is written reads back the same", () => {
  const cell = fc.string({ unit: fc.constantFrom(..."'=+-@\"0 1,;\né") }).map((text) => text.trim());
  const roundTrip = fc.property(cell, cell, (name, note) => {
    expect(read(formatCsv(["id", "name", "note"], [["1", name, note]])).rows[0].values).toEqual({
      id: "1",
      name,
      note,
    });
  });
  fc.assert(roundTrip, { seed: 1, numRuns: 200 });
});

test("a stream takes rows as they are read, and lets go of them when it is cancelled", async () => {
  let [taken, closed] = [0, false];
  async function* endless() {
    try {
      for (;;) yield [-++taken, true, null];
    } finally {
      closed = true;
    }
  }
  const reader = writeCsv(["n", "yes", "none"], endless()).getReader();
  await reader.read();
  expect(Buffer.from((await reader.read()).value).toString()).toMatch(/^-1,yes,\r\n-2,/);
  await reader.cancel();
  expect([taken < 1000, closed]).toEqual([true, true]);
});

test("failed rows can be imported and fail again, without their report's columns piling up", () => {
  const failAll = (table) =>
    makeImportReport(
      table,
      table.rows.map((row) => ({ row, result: "failed", detail: "No." })),
      { dryRun: true },
    );
  const again = failAll(read(failAll(read("\n\nid;name\n007;=A1")).failedCsv));
  expect(again.failedCsv).toBe(`\ufeff"Failed at line","Cause of failure","id","name"\r\n2,"No.","'007","'=A1"\r\n`);
  expect(again.notes).toEqual([]);
});
