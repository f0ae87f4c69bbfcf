import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { limits } from "@/lib/formats/limits";
import { parsePdf } from "./parse-pdf";
import { makePdf } from "./testing/make-pdf";
import { english, PROSE, readDrawn } from "./testing/read-drawn";

describe("a file that cannot be read", () => {
  it("is named as cut off, damaged or protected", async () => {
    const whole = await makePdf([[PROSE]]);
    await expect(parsePdf(whole.subarray(0, 300), english)).rejects.toThrow("cut off");
    await expect(parsePdf(Buffer.from("%PDF-1.7\nnoise\n%%EOF"), english)).rejects.toThrow("damaged");
    await expect(readDrawn([[PROSE]], { userPassword: "secret" })).rejects.toThrow("protected by a password");
  });

  it("is refused past the page limit before any page is read", async () => {
    const shares = [];
    const bytes = await makePdf(Array(limits.pages + 1).fill([]), { compress: false });
    const reading = parsePdf(bytes, { ...english, onProgress: (share) => shares.push(share) });
    await expect(reading).rejects.toMatchObject({ code: "too_large" });
    expect(shares).toEqual([]);
  });
});

it("reads a file that only restricts copying", async () => {
  const { texts } = await readDrawn([[PROSE]], { ownerPassword: "owner", permissions: { copying: false } });
  expect(texts).toEqual([PROSE]);
});

it("reports progress page by page", async () => {
  const shares = [];
  await parsePdf(await makePdf([["First"], ["Second"]]), { ...english, onProgress: (share) => shares.push(share) });
  expect(shares).toEqual([0.5, 1]);
});

it("takes the stated title only if the page bears it out", async () => {
  const titled = async (Title) => (await readDrawn([["# Bicycle hire terms", PROSE]], { info: { Title } })).title;
  expect(await titled("terms_v7_FINAL.indd")).toBe("Bicycle hire terms");
  expect(await titled("Quarterly report")).toBe("Bicycle hire terms");
  expect(await titled("Hire terms")).toBe("Hire terms");
});

it("boxes each line as a share of the page after rotation and crop", async () => {
  const { body, pages } = await readDrawn([
    ({ doc, text }) => {
      Object.assign(doc.page.dictionary.data, { Rotate: 90, CropBox: [100, 100, 500, 700] });
      text(PROSE, 150, 300, { width: 300 });
    },
  ]);
  expect(pages).toMatchObject([{ width: 600, height: 400 }]);
  expect(body[0].text).toBe(PROSE);
  const { box } = body[0].lines[0];
  expect(box.y).toBeCloseTo(50 / 400, 2);
  expect(box.x + box.width).toBeCloseTo((841.89 - 300 - 100) / 600, 2);
  expect(box.height).toBeGreaterThan(0.6);
});

it("loses no word, wherever words and rules are placed", async () => {
  const place = fc.record({ x: fc.nat(9), y: fc.nat(30), bold: fc.boolean(), size: fc.constantFrom(8, 10, 12) });
  const places = fc.uniqueArray(place, { minLength: 1, maxLength: 60, selector: ({ x, y }) => `${x} ${y}` });
  const edges = fc.uniqueArray(fc.nat(10), { maxLength: 4 });
  const property = fc.asyncProperty(places, edges, edges, async (words, xs, ys) => {
    const { blocks } = await readDrawn([
      ({ text, grid }) => {
        if (xs.length && ys.length)
          grid(
            xs.map((x) => 36 + 52 * x),
            ys.map((y) => 147 + 48 * y),
          );
        for (const [at, { x, y, ...style }] of words.entries()) text(`Ab${at}e`, 40 + 52 * x, 150 + 16 * y, style);
      },
    ]);
    const placed = blocks.flatMap(({ text, lines }) => lines.map((line) => text.slice(line.start, line.end))).join(" ");
    expect(words.map((_, at) => `Ab${at}e`).filter((word) => !placed.includes(word))).toEqual([]);
  });
  await fc.assert(property, { seed: 7, numRuns: 60 });
});
