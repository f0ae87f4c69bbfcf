import { hkdfSync, randomBytes } from "node:crypto";
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { config } from "./config";
import { once } from "./once";

/** A 32-byte key for one purpose, derived from FINEPRINT_SECRET or from the secret kept in the data folder. */
export function secretFor(purpose: "member-session" | "chat-session" | "stored-secret" | "server-action"): Uint8Array {
  const root = once("secret", () => config().FINEPRINT_SECRET ?? keptSecret(config().FINEPRINT_DATA_DIR));
  return new Uint8Array(hkdfSync("sha256", root, "fineprint", purpose, 32));
}

/** Whether one is given, or was made by an earlier start. */
export function hasSecret(): boolean {
  const { FINEPRINT_SECRET, FINEPRINT_DATA_DIR } = config();
  return Boolean(FINEPRINT_SECRET) || existsSync(join(/* turbopackIgnore: true */ FINEPRINT_DATA_DIR, "secret"));
}

function keptSecret(dataDir: string): string {
  const path = join(/* turbopackIgnore: true */ dataDir, "secret");
  if (!existsSync(path)) {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    const draft = `${path}.${process.pid}`;
    writeFileSync(draft, randomBytes(32).toString("base64url"), { mode: 0o600, flush: true });
    try {
      // Unlike a rename, a link fails when another process was first, and so never replaces a secret in use.
      linkSync(draft, path);
    } catch (error) {
      if (!existsSync(path)) throw error;
    } finally {
      rmSync(draft);
    }
  }
  return readFileSync(path, "utf8").trim();
}
