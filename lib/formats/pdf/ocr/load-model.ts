import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { AppError } from "@/lib/base/errors";

export const BUNDLED = "eng";

/** The place of the neural network in a model's table of parts. */
const LSTM_PART = 17;

/** Tesseract's data for one language: the operator's, plain or gzipped, or the English that comes with the product. */
export async function loadModel(code: string, dataDir: string | undefined): Promise<Buffer> {
  const name = `${code}.traineddata`;
  const own = dataDir && /^\w+$/.test(code) ? [join(dataDir, name), join(dataDir, `${name}.gz`)] : [];
  const path = own.find((each) => existsSync(each)) ?? (code === BUNDLED ? bundledPath(name) : undefined);
  if (!path) {
    throw new AppError(
      "unreadable_file",
      `The file needs OCR, and the data for the language "${code}" is missing. Put ${name} in the OCR data folder.`,
    );
  }
  try {
    const content = await readFile(path);
    return checked(path.endsWith(".gz") ? gunzipSync(content) : content);
  } catch (cause) {
    throw new AppError("unreadable_file", `The OCR data in ${name} cannot be loaded. Download it again.`, { cause });
  }
}

function bundledPath(name: string): string {
  return join(
    dirname(createRequire(import.meta.url).resolve("@tesseract.js-data/eng")),
    "4.0.0_best_int",
    `${name}.gz`,
  );
}

/** tesseract.js crashes the process on a broken model. One begins with the number of its parts and their offsets. */
function checked(model: Buffer): Buffer {
  const parts = Math.min(model.readUInt32LE(0), 100);
  const offsets = Array.from({ length: parts }, (_, at) => Number(model.readBigInt64LE(4 + 8 * at)));
  if ((offsets[LSTM_PART] ?? -1) > 0 && offsets.every((offset) => offset >= -1 && offset <= model.length)) return model;
  throw new Error("The model's table of parts is not valid.");
}
