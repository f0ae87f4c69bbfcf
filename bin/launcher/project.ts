import { createRequire } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";

const { resolve } = createRequire(import.meta.url);

export const projectRoot = fileURLToPath(new URL("../..", import.meta.url));
export const nextCommand = resolve("next/dist/bin/next");
/** Node's arguments for running TypeScript source. */
export const withTypeScript = ["--import", pathToFileURL(resolve("tsx")).href];
