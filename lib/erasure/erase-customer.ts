import { and, eq, inArray, isNull, sql } from "drizzle-orm";
import { answers, conversations } from "@/db/schema/answers";
import { audiences, documents } from "@/db/schema/documents";
import { customers } from "@/db/schema/workspaces";
import { type Member, requireRole } from "@/lib/access/scopes";
import { AppError } from "@/lib/base/errors";
import { inWorkspaceWithJobs } from "@/lib/platform/jobs";
import { validateCustomerId } from "@/lib/workspaces/customers";
import { hideDocument } from "./delete-document";

/**
 * Erases the customer's record, holdings, conversations, answers, feedback and hand-offs, and the documents that were for
 * them alone. A customer need not have been stored to have left any of those.
 */
export async function eraseCustomer(member: Member, id: string): Promise<void> {
  requireRole(member, "editor");
  const subject = `customer:${validateCustomerId(id)}`;
  await inWorkspaceWithJobs(member, async (tx, enqueue) => {
    // Documents are locked before their audiences everywhere, and in one order.
    const isAddressed = sql`id in (select document_id from audiences where audience = ${subject})`;
    await tx.select({ id: documents.id }).from(documents).where(isAddressed).orderBy(documents.id).for("no key update");
    const addressed = await tx.delete(audiences).where(eq(audiences.audience, subject)).returning();
    const theirs = await tx
      .select({ id: documents.id })
      .from(documents)
      .where(
        and(
          inArray(
            documents.id,
            addressed.map(({ documentId }) => documentId),
          ),
          isNull(documents.deletedAt),
          sql`not exists (select from audiences where document_id = documents.id)`,
        ),
      );
    for (const document of theirs) await hideDocument(tx, enqueue, document.id);
    const erased = [
      addressed,
      await tx.delete(answers).where(eq(answers.subject, subject)).returning({ id: answers.id }),
      await tx.delete(conversations).where(eq(conversations.subject, subject)).returning({ id: conversations.id }),
      await tx.delete(customers).where(eq(customers.id, id)).returning({ id: customers.id }),
    ];
    if (!erased.flat().length) throw new AppError("not_found", "There is no such customer.");
  });
}
