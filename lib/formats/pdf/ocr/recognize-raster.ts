import { LiteParse } from "@llamaindex/liteparse";
import { AppError } from "@/lib/base/errors";
import { boundsOf, heightOf, middleX, middleY, type Rect } from "@/lib/formats/pdf/geometry";
import { sharesLine } from "@/lib/formats/pdf/layout/form-runs";
import { BULLET, type Word } from "@/lib/formats/pdf/sheet";
import { readGlyph } from "@/lib/formats/pdf/source/read-glyph";
import { median, stretchesOf } from "@/lib/formats/pdf/tally";
import type { Raster } from "./raster";
import type { OcrData } from "./with-ocr-data";
import { wrapRaster } from "./wrap-raster";

export type Recognized = { words: Word[]; confidence: number };

type Found = Rect & { text: string; confidence: number };

/** Heights as shares of the type's size. */
const [CAPITAL, SMALL, DESCENDER] = [0.72, 0.52, 0.21];

/** The words in a raster, in points, and Tesseract's confidence in them from 0 to 1. */
export async function recognizeRaster(raster: Raster, dpi: number, data: OcrData): Promise<Recognized> {
  const reader = new LiteParse({ ...data, dpi, ocrEnabled: true, quiet: true, preserveVerySmallText: true });
  const { pages } = await reader.parse(wrapRaster(raster, dpi)).catch((cause: unknown) => {
    throw new AppError("unreadable_file", `OCR failed. Check the data for "${data.ocrLanguage}".`, { cause });
  });
  const found = (pages[0]?.textItems ?? []).map(({ text, x, y, width, height, confidence = 0 }): Found => {
    const glyphs = [...text.trim()].map((glyph) => readGlyph(glyph.codePointAt(0) ?? 0, undefined));
    return { text: glyphs.join(""), x0: x, y0: y, x1: x + width, y1: y + height, confidence };
  });
  const lines = stretchesOf(
    found.filter((word) => word.text),
    (word, last, line) =>
      middleX(word) > middleX(last) &&
      word.x0 - last.x1 < 2 * heightOf(boundsOf(line)) &&
      sharesLine(word, boundsOf(line)),
  );
  const letters = found.reduce((sum, word) => sum + word.text.length, 0);
  const confidence = found.reduce((sum, word) => sum + word.confidence * word.text.length, 0) / (letters || 1);
  return { words: lines.filter(isLegible).flatMap((line) => typeset(line, raster, dpi)), confidence };
}

/** Parts of a drawing come out as a few doubtful signs. */
function isLegible(line: Found[]): boolean {
  return line.some(
    ({ text, confidence }) => confidence > (/[\p{L}\p{N}]{3}/u.test(text) ? 0.5 : /[\p{L}\p{N}]/u.test(text) ? 0.8 : 1),
  );
}

/** Tesseract boxes the ink. Which letters a word has tells its baseline and size from that. */
function typeset(line: Found[], raster: Raster, dpi: number): Word[] {
  const lettered = line.filter((word) => /[\p{L}\p{N}]/u.test(word.text));
  const measures = lettered.map((word) => {
    const drop = /[gjpqyQ()[\]/]/.test(word.text) ? DESCENDER : /[,;]/.test(word.text) ? DESCENDER / 2 : 0;
    const size = heightOf(word) / ((/^[acegmnopqrsuvwxyz.,:;-]+$/.test(word.text) ? SMALL : CAPITAL) + drop);
    return { size, baseline: word.y1 - drop * size };
  });
  const size = Math.round(10 * median(measures.map((each) => each.size))) / 10;
  const baseline = median(measures.map((each) => each.baseline));
  const weights = lettered.map((word) => strokeOf(word, raster, dpi) / size);
  return line.map((word, at) => {
    const bullet = at === 0 && line.length > 1 && /^[e*«»°®©¢+]$/.test(word.text) && middleY(word) < baseline;
    const box = { x0: word.x0, x1: word.x1, y0: baseline - 0.78 * size, y1: baseline + 0.22 * size };
    return {
      ...box,
      text: bullet ? BULLET : word.text,
      baseline,
      size,
      bold: false,
      face: "",
      weight: median(weights),
    };
  });
}

/** The usual thickness of a word's upright strokes, in points. */
function strokeOf(word: Rect, { pixels, width }: Raster, dpi: number): number {
  const [x0, y0, x1, y1] = [word.x0, word.y0, word.x1, word.y1].map((length) => Math.round((length * dpi) / 72)) as [
    number,
    number,
    number,
    number,
  ];
  const strokes: number[] = [];
  for (let y = y0; y < y1; y++) {
    let ink = 0;
    for (let x = x0; x <= x1 + 1; x++) {
      const darkness = x > x1 ? 0 : 1 - (pixels[y * width + x] ?? 255) / 255;
      if (darkness > 0.3) ink += darkness;
      else if (ink > 0) {
        strokes.push(ink);
        ink = 0;
      }
    }
  }
  return (median(strokes) * 72) / dpi;
}
