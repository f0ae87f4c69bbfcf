import { readFileSync, realpathSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { parseEnv } from "node:util";
import { SETTING_NAMES } from "@/lib/base/config";
import { AppError } from "@/lib/base/errors";

/**
 * Next reads the .env files in its folder, and nothing else does, so the web server alone would have their database or
 * secret. A built server is told that it has read them. `next dev` reads them regardless, and so is refused.
 * The user of an installed package keeps such a file in `startedIn`, and is told too that it is not read.
 */
export function keepOutEnvFiles(folder: string, startedIn: string, dev = false): void {
  process.env.__NEXT_PROCESSED_ENV = "true";
  const mode = dev ? "development" : "production";
  const readByNext = [".env", ".env.local", `.env.${mode}`, `.env.${mode}.local`].map((file) => join(folder, file));
  for (const path of new Set([...readByNext, resolve(startedIn, ".env")])) {
    const unread = unreadSettings(path);
    if (!unread.length) continue;
    const [, program = "", ...args] = process.argv;
    const file = relative(startedIn, path);
    const command = ["node", `--env-file=${file}`, relative(startedIn, realpathSync(program)), ...args].join(" ");
    const message = `Fineprint does not read ${file}, which sets ${unread.join(", ")}. To use it, run: ${command}`;
    if (dev && readByNext.includes(path)) throw new AppError("invalid_request", message);
    console.error(message);
  }
}

function unreadSettings(path: string): string[] {
  const given = Object.entries(parseEnv(readIfPossible(path)));
  return given.flatMap(([name, value]) =>
    value && SETTING_NAMES.includes(name) && !(name in process.env) ? name : [],
  );
}

/** The name may be a folder's, such as a Python environment, or another user's file. */
function readIfPossible(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return "";
  }
}
