import { existsSync } from "node:fs";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { AppError } from "@/lib/base/errors";
import type { ParseOptions } from "@/lib/formats/block";

export type OcrData = { ocrLanguage: string; tessdataPath: string };

/** Tesseract wants every language unpacked in one folder, and would download one that is missing. */
export async function withOcrData<T>(ocr: ParseOptions["ocr"], work: (data: OcrData) => Promise<T>): Promise<T> {
  const languages = ocr.languages.length ? ocr.languages : ["eng"];
  const sources = languages.map((language) => ({ language, path: locate(language, ocr.dataDir) }));
  const folder = await mkdtemp(join(tmpdir(), "fineprint-ocr-"));
  try {
    for (const { language, path } of sources) {
      const content = await readFile(path);
      await writeFile(join(folder, `${language}.traineddata`), path.endsWith(".gz") ? gunzipSync(content) : content);
    }
    return await work({ ocrLanguage: languages.join("+"), tessdataPath: folder });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

function locate(language: string, dataDir: string | undefined): string {
  const name = `${language}.traineddata`;
  const own = dataDir && /^\w+$/.test(language) ? [join(dataDir, name), join(dataDir, `${name}.gz`)] : [];
  const found = own.find((path) => existsSync(path));
  if (found) return found;
  if (language === "eng") {
    const entry = createRequire(import.meta.url).resolve("@tesseract.js-data/eng");
    return join(dirname(entry), "4.0.0_best_int", `${name}.gz`);
  }
  throw new AppError(
    "unreadable_file",
    `The file needs OCR, and the data for the language "${language}" is missing. Put ${name} in the OCR data folder.`,
  );
}
