import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { SETTING_NAMES } from "@/lib/base/config";
import { AppError } from "@/lib/base/errors";

/**
 * Next reads the .env files in its folder, and nothing else does, so the web server alone would have their database or
 * secret. A built server is told that it has read them. `next dev` reads them regardless, and so is refused.
 */
export function keepOutEnvFiles(folder: string, dev = false): void {
  process.env.__NEXT_PROCESSED_ENV = "true";
  const mode = dev ? "development" : "production";
  for (const file of [".env", ".env.local", `.env.${mode}`, `.env.${mode}.local`]) {
    const path = join(folder, file);
    const given = existsSync(path) ? Object.entries(parseEnv(readFileSync(path, "utf8"))) : [];
    const unread = given.flatMap(([name, value]) =>
      value && SETTING_NAMES.includes(name) && !(name in process.env) ? name : [],
    );
    if (!unread.length) continue;
    const command = `node --env-file=${file} bin/fineprint.js start${dev ? " --dev" : ""}`;
    const message = `Fineprint does not read ${file}, which sets ${unread.join(", ")}. To use it, run: ${command}`;
    if (dev) throw new AppError("invalid_request", message);
    console.error(message);
  }
}
