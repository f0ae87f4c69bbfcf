import { createRequire } from "node:module";
import { resolve as resolvePath } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { config } from "@/lib/base/config";

const { resolve } = createRequire(import.meta.url);

export const projectRoot = fileURLToPath(new URL("../..", import.meta.url));
export const nextCommand = resolve("next/dist/bin/next");
/** The folder in which the command was typed. */
export const startedIn = process.env.FINEPRINT_STARTED_IN ?? process.cwd();
/** Node's arguments for running TypeScript source. */
export const withTypeScript = ["--import", pathToFileURL(resolve("tsx")).href];

/** Child processes and the models' threads find their source from the working folder, so the user's folders are fixed first. */
export function enterProject(): void {
  const { FINEPRINT_DATA_DIR, FINEPRINT_MODEL_DIR, FINEPRINT_OCR_DATA_DIR } = config();
  if (FINEPRINT_OCR_DATA_DIR) process.env.FINEPRINT_OCR_DATA_DIR = resolvePath(FINEPRINT_OCR_DATA_DIR);
  process.env.FINEPRINT_STARTED_IN ??= startedIn;
  Object.assign(process.env, { FINEPRINT_DATA_DIR, FINEPRINT_MODEL_DIR, NEXT_TELEMETRY_DISABLED: "1" });
  process.chdir(projectRoot);
}
