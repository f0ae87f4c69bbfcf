import { and, inArray, isNull } from "drizzle-orm";
import { documents } from "@/db/schema/documents";
import type { Transaction } from "@/db/workspace-transaction";

/** Those of the documents that have not been deleted. Stored answers hold a deleted one's words until it is purged. */
export async function findPresent(tx: Transaction, documentIds: string[]): Promise<Set<string>> {
  const rows = await tx
    .select({ id: documents.id })
    .from(documents)
    .where(and(inArray(documents.id, [...new Set(documentIds)]), isNull(documents.deletedAt)));
  return new Set(rows.map(({ id }) => id));
}
