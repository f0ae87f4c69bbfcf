import { existsSync } from "node:fs";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { AppError } from "@/lib/base/errors";
import type { ParseOptions } from "@/lib/formats/block";

export type OcrData = { ocrLanguage: string; tessdataPath: string };

/** Lends `work` the language data. It is unpacked at the first call, so a file without scans needs none. */
export async function withOcrData<T>(
  ocr: ParseOptions["ocr"],
  work: (data: () => Promise<OcrData>) => Promise<T>,
): Promise<T> {
  let folder: string | undefined;
  const languages = ocr.languages.length ? ocr.languages : ["eng"];
  try {
    return await work(async () => {
      if (!folder) {
        folder = await mkdtemp(join(tmpdir(), "fineprint-ocr-"));
        for (const language of languages) await unpack(language, locate(language, ocr.dataDir), folder);
      }
      return { ocrLanguage: languages.join("+"), tessdataPath: folder };
    });
  } finally {
    if (folder) await rm(folder, { recursive: true, force: true });
  }
}

/** Tesseract wants every language unpacked in one folder, and liteparse would download one that is missing. */
async function unpack(language: string, path: string, folder: string): Promise<void> {
  const content = await readFile(path);
  await writeFile(join(folder, `${language}.traineddata`), path.endsWith(".gz") ? gunzipSync(content) : content);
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
