import { and, inArray, isNull } from "drizzle-orm";
import { documents } from "@/db/schema/documents";
import type { Transaction } from "@/db/workspace-transaction";
import { type DocumentRow, withAudiences } from "@/lib/documents/document";

/** Locks in the order of their ids, as erasure does, so that neither waits for the other for ever. */
export async function lockDocuments(tx: Transaction, ids: string[]): Promise<(DocumentRow & { audience: string[] })[]> {
  const rows = await tx
    .select()
    .from(documents)
    .where(and(inArray(documents.id, ids), isNull(documents.deletedAt)))
    .orderBy(documents.id)
    .for("no key update");
  return withAudiences(tx, rows);
}
