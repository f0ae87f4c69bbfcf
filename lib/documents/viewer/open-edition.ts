import { and, eq } from "drizzle-orm";
import { documents, editions } from "@/db/schema/documents";
import { inWorkspace } from "@/db/workspace-transaction";
import { mayOpen } from "@/lib/access/predicate";
import type { Member } from "@/lib/access/scopes";
import { isUuid } from "@/lib/base/validate";
import { describeReading } from "./describe-reading";
import { notOpen } from "./find-reading";
import type { ViewedDocument } from "./view";

/** An edition's current reading, or null while it has none: it is still being read, or has failed. */
export async function openEdition(
  member: Member,
  documentId: string,
  editionId: string,
): Promise<ViewedDocument | null> {
  if (!isUuid(documentId) || !isUuid(editionId)) throw notOpen();
  return inWorkspace(member, async (tx) => {
    const [edition] = await tx
      .select({ readingId: editions.readingId })
      .from(editions)
      .innerJoin(documents, eq(documents.id, editions.documentId))
      .where(and(eq(editions.id, editionId), eq(documents.id, documentId), mayOpen(member)));
    if (!edition) throw notOpen();
    return edition.readingId === null ? null : describeReading(tx, member, edition.readingId);
  });
}
