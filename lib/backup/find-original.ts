import { workerScope } from "@/lib/access/worker-scope";
import { nullIfMissing } from "@/lib/base/errors";
import { readOriginal } from "@/lib/platform/file-store";
import type { FileId } from "./backup-format";

/** Null when the store has no such file. A store that cannot be reached is an error. */
export function findOriginal({ workspaceId, id }: FileId): Promise<Uint8Array | null> {
  return readOriginal(workerScope(workspaceId), id).catch(nullIfMissing);
}
