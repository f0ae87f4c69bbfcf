import { and, eq } from "drizzle-orm";
import { editions } from "@/db/schema/documents";
import type { Transaction } from "@/db/workspace-transaction";
import { AppError } from "@/lib/base/errors";
import { isUuid } from "@/lib/base/validate";
import { type DocumentRow, type EditionRow, lockDocument } from "./document";

export function noSuchEdition(): AppError {
  return new AppError("not_found", "The document has no such edition.");
}

export async function lockEdition(
  tx: Transaction,
  documentId: string,
  editionId: string,
): Promise<EditionRow & { document: DocumentRow }> {
  const document = await lockDocument(tx, documentId);
  const isThis = and(eq(editions.documentId, documentId), eq(editions.id, editionId));
  const [edition] = isUuid(editionId) ? await tx.select().from(editions).where(isThis).for("no key update") : [];
  if (!edition) throw noSuchEdition();
  return { ...edition, document };
}
