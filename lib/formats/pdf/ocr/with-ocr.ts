import { existsSync } from "node:fs";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import type { Worker } from "tesseract.js";
import { AppError } from "@/lib/base/errors";
import type { ParseOptions } from "@/lib/formats/block";
import type { Rect } from "@/lib/formats/pdf/geometry";
import { readGlyph } from "@/lib/formats/pdf/source/read-glyph";
import { imageOf, type Raster } from "./raster";

/** A word and the box around its ink, in points. Confidence runs from 0 to 1. */
export type Found = Rect & { text: string; confidence: number };

export type Recognize = (raster: Raster, dpi: number) => Promise<Found[]>;

const BUNDLED = "eng";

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
  const sources = [...new Set([BUNDLED, ...languages])].map((code) => ({ code, path: locate(code, dataDir) }));
  const { createWorker, OEM, PSM } = await import("tesseract.js");
  const folder = await mkdtemp(join(tmpdir(), "fineprint-ocr-"));
  let engine: Worker | undefined;
  try {
    for (const { code, path } of sources) {
      const content = await readFile(path);
      await writeFile(join(folder, `${code}.traineddata`), path.endsWith(".gz") ? gunzipSync(content) : content);
    }
    // A worker that fails to start never settles, so it starts on sound data and then changes language.
    const settings = { langPath: folder, gzip: false, cacheMethod: "none", errorHandler: (): void => {} };
    engine = await createWorker(BUNDLED, OEM.LSTM_ONLY, settings);
    for (const code of languages.filter((each) => each !== BUNDLED)) await engine.reinitialize(code);
    if (languages.length > 1) await engine.reinitialize(languages.join("+"));
    // Tesseract's own layout analysis skips words beside pictures, and the layout is worked out later anyway.
    await engine.setParameters({ tessedit_pageseg_mode: PSM.SPARSE_TEXT, debug_file: "/dev/null" });
    return engine;
  } catch (cause) {
    await engine?.terminate();
    throw new AppError("unreadable_file", `The OCR data for "${languages.join(", ")}" cannot be loaded. Replace it.`, { cause });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

function locate(code: string, dataDir: string | undefined): string {
  const name = `${code}.traineddata`;
  if (code === BUNDLED) {
    const entry = createRequire(import.meta.url).resolve("@tesseract.js-data/eng");
    return join(dirname(entry), "4.0.0_best_int", `${name}.gz`);
  }
  const paths = dataDir && /^\w+$/.test(code) ? [join(dataDir, name), join(dataDir, `${name}.gz`)] : [];
  const found = paths.find((path) => existsSync(path));
  if (found) return found;
  throw new AppError(
    "unreadable_file",
    `The file needs OCR, and the data for the language "${code}" is missing. Put ${name} in the OCR data folder.`,
  );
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
