import { expect, test } from "vitest";
import { detectFormat } from "./detect-format";
import { limits } from "./limits";
import { makeDocx, makeXlsx, makeZip } from "./testing/make-office";

const hex = (start: string) => Buffer.concat([Buffer.from(start, "hex"), Buffer.alloc(64, 1)]);
const compound = (stream: string) => Buffer.concat([hex("d0cf11e0a1b11ae1"), Buffer.from(`${stream}\0`, "utf16le")]);

test.each([
  ["pdf", "policy.txt", "%PDF-1.7\n"],
  ["pdf", "policy", "Saved by a mail program\n%PDF-1.4\nstartxref\n0\n%%EOF"],
  ["text", "notes.txt", "A file starts with %PDF-1.4 or the like."],
  ["image", "scan.pdf", hex("ffd8ffe0")],
  ["image", "fax", Buffer.concat([Buffer.from("49492a00080000000000", "hex"), Buffer.alloc(999, 0xff)])],
  ["docx", "policy.zip", makeDocx("")],
  ["xlsx", "prices.csv", makeXlsx([])],
  ["zip", "all.docx", makeZip({ "a.pdf": "%PDF-1.7" })],
  ["html", "export.xls", "<!-- saved -->\n<html><table></table></html>"],
  ["html", "page", "<div><p>Hello</p></div>"],
  ["markdown", "README.MD", "<p>Hello</p>"],
  ["markdown", "policy.txt", "# Policy\n\nWords."],
  ["text", "notes.txt", "Totals\n# of claims: 4"],
  ["text", "car.pdf", "BMW owners should read this."],
  ["text", "letter", "Dear customer, hello.\nWe pay, as a rule.\nThanks, and goodbye."],
  ["text", "terms.txt", "1.\tWe pay.\n2.\tYou claim.\n2.1\tIn writing."],
  ["csv", "export.txt", "Part\tPrice\nLid\t4\nHose\t9"],
  ["csv", "export", "Part;Price\nLid;4,50\nHose;9,00"],
])("%s is found in %s", async (format, name, content) => {
  expect(await detectFormat(Buffer.from(content), name)).toBe(format);
});

test.each([
  ["unreadable_file", /empty/, ""],
  ["unreadable_file", /password/, compound("EncryptedPackage")],
  ["unreadable_file", /cut off/, makeDocx("").subarray(0, 90)],
  ["unsupported_format", /old Word file.*Save it as DOCX/, compound("WordDocument")],
  ["unsupported_format", /old Excel file.*XLSX/, compound("Workbook")],
  ["unsupported_format", /PowerPoint.*PDF/, makeZip({ "ppt/presentation.xml": "" })],
  ["unsupported_format", /OpenDocument text/, makeZip({ mimetype: "application/vnd.oasis.opendocument.text" })],
  ["unsupported_format", /Rich Text/, "{\\rtf1 Hello}"],
  ["unsupported_format", /JSON/, '[{"question": "Why?"}]'],
  ["unsupported_format", /a program/, "MZ\0\0\x01\x02"],
  ["unsupported_format", /other than ZIP/, hex("377abcaf271c")],
  ["unsupported_format", /unknown kind/, Buffer.alloc(500)],
])("refuses with %s and %s", async (code, message, content) => {
  await expect(detectFormat(Buffer.from(content), "upload.docx")).rejects.toMatchObject({
    code,
    message: expect.stringMatching(message),
  });
});

test("refuses a file over the limit", async () => {
  await expect(detectFormat(new Uint8Array(limits.fileBytes + 1), "big.pdf")).rejects.toMatchObject({
    code: "too_large",
  });
});
