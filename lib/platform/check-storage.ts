import { setTimeout as sleep } from "node:timers/promises";
import type { Scope } from "@/db/workspace-transaction";
import { isAppError } from "@/lib/base/errors";
import { log } from "@/lib/base/log";
import { readOriginal, removeOriginal, saveOriginal } from "./file-store";

const PATIENCE_SECONDS = 3;

/** Saves a small file as an upload would, reads it back and removes it. Gives what went wrong, or null. */
export function checkStorage(scope: Scope): Promise<string | null> {
  const late = `The storage did not answer within ${PATIENCE_SECONDS} seconds.`;
  return Promise.race([probe(scope).catch(explain), sleep(PATIENCE_SECONDS * 1000, late, { ref: false })]);
}

async function probe(scope: Scope): Promise<string | null> {
  const id = crypto.randomUUID();
  await saveOriginal(scope, id, Buffer.from(id));
  const read = await readOriginal(scope, id).finally(() => removeOriginal(scope, id));
  return Buffer.from(id).equals(read) ? null : "A file came back other than it was saved.";
}

/** Any other error's message may hold a path or an address. */
function explain(error: unknown): string {
  log.warn({ err: error }, "The storage failed its check");
  return isAppError(error) ? error.message : "A file could not be saved, read and removed.";
}
