import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { limits } from "./limits";
import { makeDocx, makeZip, paragraph, patchLastEntry } from "./testing/make-office";
import { parse } from "./testing/read";
import { unpackZip } from "./unpack-zip";

async function unpack(zip: Uint8Array) {
  const files: Record<string, string> = {};
  for await (const file of unpackZip(zip))
    files[file.path] = "error" in file ? file.error : Buffer.from(file.bytes).toString();
  return files;
}

const two = makeZip({ "a.txt": "First", "b.txt": "Second ".repeat(500) });

test("skips folders and what computers leave behind, and keeps paths inside the archive", async () => {
  const clutter = [
    "docs/",
    "__MACOSX/docs/._a.txt",
    ".DS_Store",
    ".git/config",
    "docs/Thumbs.db",
    "docs/~$policy.docx",
  ];
  const zip = makeZip({
    ...Object.fromEntries(clutter.map((path) => [path, ""])),
    "docs\\a.txt": "A",
    "../Cafe\u0301.txt": "B",
  });
  expect(await unpack(zip)).toEqual({ "docs/a.txt": "A", "Café.txt": "B" });
});

test.each([
  ["cp850", "Gebührenübersicht.txt"],
  ["shift_jis", "取扱説明書のご案内.txt"],
  ["gbk", "家庭财产保险条款.txt"],
  ["cp866", "Условия гарантии.txt"],
])("reads a name saved in %s", async (encoding, name) => {
  const raw = iconv.encode(name, encoding).toString("latin1");
  const stand = "x".repeat(raw.length);
  const zip = Buffer.from(
    makeZip({ [stand]: "A" })
      .toString("latin1")
      .replaceAll(stand, raw),
    "latin1",
  );
  expect(await unpack(zip)).toEqual({ [name]: "A" });
});

test("opens an archive inside, but not one inside that, nor a Word file", async () => {
  const docx = makeDocx("");
  const zip = makeZip({ "in.zip": makeZip({ "a.txt": "A", "deep.zip": two }), "b.docx": docx });
  expect(await unpack(zip)).toEqual({
    "in.zip/a.txt": "A",
    "in.zip/deep.zip": expect.stringContaining("nested too deeply"),
    "b.docx": docx.toString(),
  });
});

test.each([
  ["password", 8, 1],
  ["unusual method", 10, 12],
  ["damaged", 16, 7],
  ["damaged", 24, 10],
  ["larger than 100 MB", 24, limits.fileBytes + 1],
])("one file's fault (%s, at %i) leaves the others", async (cause, offset, value) => {
  expect(await unpack(patchLastEntry(two, offset, value))).toEqual({
    "a.txt": "First",
    "b.txt": expect.stringContaining(cause),
  });
});

test.each([
  [
    /more than 1000 files/,
    makeZip(Object.fromEntries(Array.from({ length: limits.archiveFiles + 1 }, (_, n) => [`${n}.txt`, ""]))),
  ],
  [/more than 500 MB/, patchLastEntry(two, 24, limits.unpackedBytes)],
  [/cut off/, two.subarray(0, 60)],
  [/no files/, makeZip({ ".DS_Store": "" })],
])("refuses before the first file: %s", async (message, zip) => {
  await expect(unpackZip(zip).next()).rejects.toThrow(message);
});

test("an archive inside counts towards the same limits", async () => {
  const zip = makeZip({ "a.txt": "A", "in.zip": patchLastEntry(two, 24, limits.unpackedBytes - 10) });
  expect(await unpack(zip)).toEqual({ "a.txt": "A", "in.zip": expect.stringContaining("more than 500 MB") });
});

test("a Word file has the same guard, whether its size is declared or understated", async () => {
  const docx = makeDocx(paragraph("Words ".repeat(500)));
  await expect(parse("a.docx", patchLastEntry(docx, 24, limits.unpackedBytes + 1))).rejects.toThrow(/more than 500 MB/);
  await expect(parse("a.docx", patchLastEntry(docx, 24, 100))).rejects.toThrow(/damaged/);
});
