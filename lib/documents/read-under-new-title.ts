import { and, eq, inArray, type SQL } from "drizzle-orm";
import { editions } from "@/db/schema/documents";
import type { Transaction } from "@/db/workspace-transaction";
import type { Enqueue } from "@/lib/platform/jobs";

/** Passages are indexed under the title, so a document's editions are read again. They go on serving meanwhile. */
export async function readUnderNewTitle(
  tx: Transaction,
  enqueue: Enqueue,
  documentId: string,
  only?: SQL,
): Promise<void> {
  const queued = await tx
    .update(editions)
    .set({ stage: "waiting", progress: 0, pendingReadingId: null })
    .where(and(eq(editions.documentId, documentId), inArray(editions.status, ["processing", "ready"]), only))
    .returning({ id: editions.id });
  for (const edition of queued) await enqueue("ingest-edition", edition.id);
}
