import type { Parsed, Parser } from "@/lib/formats/block";
import { countImagePages, openImage, refuseImage } from "./open-image";
import { parsePdf } from "./parse-pdf";
import { wrapRaster } from "./wrap-raster";

export const parseImage: Parser = async (bytes, options) => {
  const parsed: Parsed = { blocks: [], pages: [] };
  const count = await countImagePages(bytes);
  for (let page = 1; page <= count; page++) {
    const image = openImage(bytes, page).resize(2400, 2400, { fit: "inside" }).greyscale().raw();
    const { data, info } = await image.toBuffer({ resolveWithObject: true }).catch(refuseImage);
    const { blocks, pages } = await parsePdf(wrapRaster({ pixels: data, ...info }, 200), options);
    parsed.blocks.push(...blocks.map((block) => ({ ...block, lines: block.lines.map((line) => ({ ...line, page })) })));
    parsed.pages.push(...pages.map((each) => ({ ...each, ocr: true })));
  }
  return parsed;
};
