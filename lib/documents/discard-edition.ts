import { eq } from "drizzle-orm";
import { documents, editions } from "@/db/schema/documents";
import { inWorkspace } from "@/db/workspace-transaction";
import { type Member, requireRole } from "@/lib/access/scopes";
import { AppError } from "@/lib/base/errors";
import { removeOriginal } from "@/lib/platform/file-store";
import { lockEdition } from "./lock-edition";

/** Removes an edition that failed, so that the one before it applies again. A document left without editions goes too. */
export async function discardEdition(member: Member, documentId: string, editionId: string): Promise<void> {
  requireRole(member, "editor");
  await inWorkspace(member, async (tx) => {
    const { status } = await lockEdition(tx, documentId, editionId);
    if (status !== "failed")
      throw new AppError("conflict", `Only a failed edition can be discarded, and this one is ${status}.`);
    await tx.delete(editions).where(eq(editions.id, editionId));
    if (!(await tx.$count(editions, eq(editions.documentId, documentId))))
      await tx.delete(documents).where(eq(documents.id, documentId));
  });
  await removeOriginal(member, editionId);
}
