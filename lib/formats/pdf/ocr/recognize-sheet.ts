import type { Page } from "@/lib/formats/block";
import type { Sheet } from "@/lib/formats/pdf/sheet";
import { evenLight } from "./even-light";
import { invertPanels } from "./invert-panels";
import { liftRules } from "./lift-rules";
import type { Raster } from "./raster";
import { askew, measureSkew, straighten } from "./straighten";
import { typesetWords } from "./typeset-words";
import type { Found, Recognize } from "./with-ocr";

type Attempt = { sheet: Sheet; confidence: number; sure: number };

const DPI = 300;
const MAX_PIXELS = 16_000_000;
/** Tesseract's mean confidence, under which a page is poorly read, and under which it may be lying on its side. */
const POOR = 0.75;
const DOUBTFUL = 0.6;
const LITTLE_TEXT = 20;

export function ocrDpi({ width, height }: Page): number {
  return Math.min(DPI, 72 * Math.sqrt(MAX_PIXELS / (width * height)));
}

/** Reads the picture of a page, whichever way up it was scanned. */
export async function recognizeSheet(raster: Raster, number: number, page: Page, recognize: Recognize): Promise<Sheet> {
  await evenLight(raster);
  let best = await attempt(raster, 0, number, page, recognize);
  for (const degrees of [90, 270, 180]) {
    if (best.confidence >= DOUBTFUL) break;
    const turned = await attempt(raster, degrees, number, page, recognize);
    if (turned.sure > 2 * best.sure + LITTLE_TEXT) best = turned;
  }
  const letters = best.sheet.words.reduce((sum, word) => sum + word.text.length, 0);
  const warning = letters < LITTLE_TEXT ? "little-text" : best.confidence < POOR ? "poor-ocr" : undefined;
  return { ...best.sheet, page: { ...page, ocr: true, ...(warning ? { warning } : {}) } };
}

async function attempt(scan: Raster, turn: number, number: number, page: Page, recognize: Recognize): Promise<Attempt> {
  const dpi = (72 * scan.width) / page.width;
  const turned = await straighten({ ...scan, pixels: Uint8Array.from(scan.pixels) }, turn);
  const skew = measureSkew(turned);
  const raster = await straighten(turned, skew);
  const inPoints = (pixels: number): number => (72 * pixels) / dpi;
  const panels = invertPanels(raster, dpi).map(({ x0, y0, x1, y1 }) => ({
    x0: inPoints(x0),
    y0: inPoints(y0),
    x1: inPoints(x1),
    y1: inPoints(y1),
  }));
  const rules = liftRules(raster, dpi);
  const found = await recognize(raster, dpi);
  const frame = { width: inPoints(raster.width), height: inPoints(raster.height) };
  const words = typesetWords(found, raster, dpi, panels);
  const sheet: Sheet = {
    number,
    page,
    ...frame,
    words,
    rules,
    toPage: (rect) => askew(rect, turn + skew, frame, page),
  };
  const lengthOf = (some: Found[]): number => some.reduce((sum, word) => sum + word.text.length, 0);
  // Parts of a drawing come out as short doubtful signs, which say nothing of how well the text was read.
  const long = found.filter((word) => word.text.length > 2);
  const weighted = long.reduce((sum, word) => sum + word.confidence * word.text.length, 0);

  const sure = lengthOf(long.filter((word) => word.confidence > 0.85));
  return { sheet, sure, confidence: found.length === 0 ? 1 : weighted / (lengthOf(long) || 1) };
}
