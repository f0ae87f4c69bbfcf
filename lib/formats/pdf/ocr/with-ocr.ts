import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Worker } from "tesseract.js";
import type { ParseOptions } from "@/lib/formats/block";
import type { Rect } from "@/lib/formats/pdf/geometry";
import { readGlyph } from "@/lib/formats/pdf/source/read-glyph";
import { BUNDLED, loadModel } from "./load-model";
import { imageOf, type Raster } from "./raster";

/** A word and the box around its ink, in points. Confidence runs from 0 to 1. */
export type Found = Rect & { text: string; confidence: number };

export type Recognize = (raster: Raster, dpi: number) => Promise<Found[]>;

/** Lends `work` an OCR engine. It starts at the first page, so a file without scans needs no language data. */
export async function withOcr<T>(ocr: ParseOptions["ocr"], work: (recognize: Recognize) => Promise<T>): Promise<T> {
  let engine: Worker | undefined;
  try {
    return await work(async (raster, dpi) => {
      engine ??= await startEngine(ocr.languages.length ? ocr.languages : [BUNDLED], ocr.dataDir);
      return findWords(engine, raster, dpi);
    });
  } finally {
    await engine?.terminate();
  }
}

/** tesseract.js reads all its languages from one folder, and given none it would download them. */
async function startEngine(languages: string[], dataDir: string | undefined): Promise<Worker> {
  const models = await Promise.all(languages.map(async (code) => ({ code, model: await loadModel(code, dataDir) })));
  const { createWorker, OEM, PSM } = await import("tesseract.js");
  const folder = await mkdtemp(join(tmpdir(), "fineprint-ocr-"));
  try {
    for (const { code, model } of models) await writeFile(join(folder, `${code}.traineddata`), model);
    const engine = await new Promise<Worker>((resolve, errorHandler) => {
      const settings = { langPath: folder, gzip: false, cacheMethod: "none", errorHandler };
      createWorker(languages, OEM.LSTM_ONLY, settings).then(resolve, errorHandler);
    });
    // Tesseract's own layout analysis skips words beside pictures, and the layout is worked out later anyway.
    await engine.setParameters({ tessedit_pageseg_mode: PSM.SPARSE_TEXT, debug_file: "/dev/null" });
    return engine;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

async function findWords(engine: Worker, raster: Raster, dpi: number): Promise<Found[]> {
  const image = await imageOf(raster).toColourspace("b-w").png({ compressionLevel: 1 }).toBuffer();
  await engine.setParameters({ user_defined_dpi: String(Math.max(70, Math.round(dpi))) });
  const { data } = await engine.recognize(image, {}, { text: false, blocks: true });
  const lines = (data.blocks ?? []).flatMap((block) => block.paragraphs).flatMap((paragraph) => paragraph.lines);
  const point = dpi / 72;
  return lines
    .flatMap((line) => line.words)
    .map(({ text, confidence, bbox }) => ({
      text: [...text.trim()].map((glyph) => readGlyph(glyph.codePointAt(0) ?? 0, undefined)).join(""),
      confidence: confidence / 100,
      ...{ x0: bbox.x0 / point, y0: bbox.y0 / point, x1: bbox.x1 / point, y1: bbox.y1 / point },
    }))
    .filter((word) => word.text);
}
