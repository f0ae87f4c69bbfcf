import { eq } from "drizzle-orm";
import { documents, editions } from "@/db/schema/documents";
import type { Transaction } from "@/db/workspace-transaction";
import { type Member, requireRole } from "@/lib/access/scopes";
import { lockDocument } from "@/lib/documents/document";
import { type Enqueue, inWorkspaceWithJobs } from "@/lib/platform/jobs";

export async function deleteDocument(member: Member, id: string): Promise<void> {
  requireRole(member, "editor");
  await inWorkspaceWithJobs(member, (tx, enqueue) => hideDocument(tx, enqueue, id));
}

/** Hides the document at once and stops any reading of it. The worker then purges it. */
export async function hideDocument(tx: Transaction, enqueue: Enqueue, id: string): Promise<void> {
  await lockDocument(tx, id);
  await tx.update(documents).set({ deletedAt: new Date() }).where(eq(documents.id, id));
  await tx.update(editions).set({ stage: null, pendingReadingId: null }).where(eq(editions.documentId, id));
  await enqueue("purge-document", id);
}
