import { mkdir, open, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Scope } from "@/db/workspace-transaction";
import { config } from "@/lib/base/config";
import { AppError } from "@/lib/base/errors";

/** Only ids make up a path, never a name that someone chose. */
function pathOf(scope: Scope, editionId: string): string {
  return join(/* turbopackIgnore: true */ config().FINEPRINT_DATA_DIR, "files", scope.workspaceId, editionId);
}

/** Returns once the file is on disk, so that an upload is acknowledged only when it would survive a crash. */
export async function saveOriginal(scope: Scope, editionId: string, bytes: Uint8Array): Promise<void> {
  const path = pathOf(scope, editionId);
  try {
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    await writeFile(path, bytes, { mode: 0o600, flush: true });
    const folder = await open(dirname(path));
    await folder.sync().finally(() => folder.close());
  } catch (cause) {
    await rm(path, { force: true }).catch(() => {});
    const isFull = (cause as NodeJS.ErrnoException).code === "ENOSPC";
    const reason = isFull ? "the server's disk is full" : "the server cannot write to its data folder";
    throw new AppError("unavailable", `The file could not be saved, because ${reason}.`, { cause });
  }
}

export async function readOriginal(scope: Scope, editionId: string): Promise<Uint8Array> {
  try {
    return await readFile(pathOf(scope, editionId));
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== "ENOENT") throw cause;
    throw new AppError("not_found", "The original file is missing from the server's data folder.", { cause });
  }
}

export function removeOriginal(scope: Scope, editionId: string): Promise<void> {
  return rm(pathOf(scope, editionId), { force: true });
}
