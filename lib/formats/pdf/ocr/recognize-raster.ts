import { LiteParse } from "@llamaindex/liteparse";
import { AppError } from "@/lib/base/errors";
import type { Rect } from "@/lib/formats/pdf/geometry";
import { readGlyph } from "@/lib/formats/pdf/source/read-glyph";
import type { Raster } from "./raster";
import type { OcrData } from "./with-ocr-data";
import { wrapRaster } from "./wrap-raster";

/** A word and the box around its ink, in points. Confidence runs from 0 to 1. */
export type Found = Rect & { text: string; confidence: number };

export async function recognizeRaster(raster: Raster, dpi: number, data: OcrData): Promise<Found[]> {
  const reader = new LiteParse({ ...data, dpi, ocrEnabled: true, quiet: true, preserveVerySmallText: true });
  const { pages } = await reader.parse(wrapRaster(raster, dpi)).catch((cause: unknown) => {
    throw new AppError("unreadable_file", `OCR failed. Check the data for "${data.ocrLanguage}".`, { cause });
  });
  return (pages[0]?.textItems ?? []).flatMap(({ text, x, y, width, height, confidence = 0 }) => {
    const clean = [...text.trim()].map((glyph) => readGlyph(glyph.codePointAt(0) ?? 0, undefined)).join("");
    return clean ? [{ text: clean, x0: x, y0: y, x1: x + width, y1: y + height, confidence }] : [];
  });
}
