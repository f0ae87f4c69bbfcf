import sharp from "sharp";
import { expect, it } from "vitest";
import { parsePdf } from "./parse-pdf";
import { renderPage } from "./render-page";
import { makePdf } from "./testing/make-pdf";
import { english } from "./testing/read-drawn";

it("draws a rotated, cropped page with its ink inside the line's box", async () => {
  const bytes = await makePdf([
    ["Another page"],
    ({ doc, text }) => {
      Object.assign(doc.page.dictionary.data, { Rotate: 90, CropBox: [100, 100, 500, 700] });
      text("Helmets are free", 200, 300, { size: 20 });
    },
  ]);
  const { box } = (await parsePdf(bytes, english)).blocks.at(-1).lines[0];
  const picture = await renderPage(bytes, "pdf", 2);
  const { format, width, height } = await sharp(picture).metadata();
  expect({ format, width }).toEqual({ format: "webp", width: 1400 });
  const { info } = await sharp(picture).trim({ threshold: 80 }).toBuffer({ resolveWithObject: true });
  expect(-info.trimOffsetLeft / width).toBeGreaterThanOrEqual(box.x);
  expect((info.width - info.trimOffsetLeft) / width).toBeLessThanOrEqual(box.x + box.width);
  expect(-info.trimOffsetTop / height).toBeCloseTo(box.y, 1);
  expect(info.height / height).toBeCloseTo(box.height, 1);
});

it("turns a photograph upright", async () => {
  const create = { width: 300, height: 200, channels: 3, background: "white" };
  const photo = await sharp({ create }).withMetadata({ orientation: 6 }).jpeg().toBuffer();
  expect(await sharp(await renderPage(photo, "image", 1)).metadata()).toMatchObject({ width: 1400, height: 2100 });
  await expect(renderPage(photo, "image", 2)).rejects.toMatchObject({ code: "not_found" });
});

it.each([0, 1.5, 2])("has no page %s in a PDF of one page", async (page) => {
  await expect(renderPage(await makePdf([["Only"]]), "pdf", page)).rejects.toMatchObject({ code: "not_found" });
});
