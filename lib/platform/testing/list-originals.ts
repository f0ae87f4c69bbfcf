import type { Scope } from "@/db/workspace-transaction";
import { fileStore } from "@/lib/platform/file-store";

/** The ids of all of a workspace's stored files, including orphans from uploads that were never acknowledged. */
export function listOriginals(scope: Scope): Promise<string[]> {
  return fileStore().list(scope.workspaceId);
}
