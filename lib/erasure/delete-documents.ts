import type { Member } from "@/lib/access/scopes";
import { isCallersFault } from "@/lib/base/errors";
import { type BatchResult, type BulkStep, workThrough } from "@/lib/documents/bulk/work-through";
import { deleteDocument } from "./delete-document";

/** Deletes each selected document in a transaction of its own, so that one under a hold keeps no other. */
export function deleteDocuments(member: Member, request: unknown): Promise<BulkStep> {
  return workThrough(member, request, async (ids) => {
    const result: BatchResult = { changed: [], refused: [] };
    for (const id of ids) {
      try {
        await deleteDocument(member, id);
        result.changed.push(id);
      } catch (error) {
        if (!isCallersFault(error)) throw error;
        if (error.code !== "not_found") result.refused.push({ id, cause: error.message });
      }
    }
    return result;
  });
}
