import { and, inArray, isNull } from "drizzle-orm";
import { audiences, documents } from "@/db/schema/documents";
import type { Transaction } from "@/db/workspace-transaction";
import type { DocumentRow } from "@/lib/documents/document";

/** Locks in the order of their ids, as erasure does, so that neither waits for the other for ever. */
export async function lockDocuments(tx: Transaction, ids: string[]): Promise<(DocumentRow & { audience: string[] })[]> {
  const rows = await tx
    .select()
    .from(documents)
    .where(and(inArray(documents.id, ids), isNull(documents.deletedAt)))
    .orderBy(documents.id)
    .for("no key update");
  const all = await tx.select().from(audiences).where(inArray(audiences.documentId, ids));
  return rows.map((row) => ({
    ...row,
    audience: all.flatMap(({ documentId, audience }) => (documentId === row.id ? audience : [])).sort(),
  }));
}
