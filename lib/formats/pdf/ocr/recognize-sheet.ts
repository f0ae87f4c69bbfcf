import type { Page } from "@/lib/formats/block";
import type { Sheet } from "@/lib/formats/pdf/sheet";
import type { Raster } from "./raster";
import { recognizeRaster } from "./recognize-raster";
import type { OcrData } from "./with-ocr-data";

export function ocrDpi(page: Page): number {
  return Math.min(300, (72 * 5000) / Math.max(page.width, page.height));
}
export async function recognizeSheet(raster: Raster, number: number, page: Page, data: OcrData): Promise<Sheet> {
  const { words } = await recognizeRaster(raster, (72 * raster.width) / page.width, data);
  return { number, page: { ...page, ocr: true }, ...page, turn: 0, words, rules: { across: [], down: [] } };
}
