import { and, eq, sql } from "drizzle-orm";
import { previews } from "@/db/schema/impact";
import { inWorkspace } from "@/db/workspace-transaction";
import { recordChange } from "@/lib/access/audit/record-change";
import { type Member, requireRole } from "@/lib/access/scopes";
import { AppError } from "@/lib/base/errors";
import { aboutDocument, lockDocument, lockEdition } from "@/lib/documents/document";
import { readEditionInDocument, requireReady, todayFor } from "@/lib/documents/editions/plan-publication";
import { inWorkspaceWithJobs } from "@/lib/platform/jobs";
import { placeEdition } from "./place-edition";

/**
 * Queues a job that asks every test question without the edition and with it. The new preview replaces the edition's
 * previous one.
 */
export async function startPreview(member: Member, documentId: string, editionId: string): Promise<void> {
  requireRole(member, "editor");
  const today = await todayFor(member);
  await inWorkspaceWithJobs(member, async (tx, enqueue) => {
    await lockDocument(tx, documentId);
    const standing = await readEditionInDocument(tx, documentId, editionId);
    const { document, edition } = standing;
    requireReady(edition);
    const { planned, day } = placeEdition(standing, today);
    if (!day)
      throw new AppError("conflict", `Edition ${edition.number} answers on no day, so no answer depends on it.`);
    if (document.retiredAt) throw new AppError("conflict", "The document is retired, so no answer depends on it.");

    const id = crypto.randomUUID();
    const { effectiveFrom, effectiveTo } = planned;
    await tx.delete(previews).where(eq(previews.editionId, edition.id));
    await tx.insert(previews).values({ id, editionId: edition.id, effectiveFrom, effectiveTo, day });
    const { count } = await tx.execute(
      sql`insert into preview_answers (preview_id, question_id) select ${id}, id from saved_questions for key share`,
    );
    if (!count)
      throw new AppError("conflict", "There are no test questions to ask. Add some under Try it > Test questions.");
    await recordChange(
      tx,
      member,
      aboutDocument(document, "Tried the test questions on an edition", `Edition ${edition.number}`),
    );
    await enqueue("run-preview", id);
  });
}

/** Stops a running preview, and keeps the results so far. */
export async function stopPreview(member: Member, documentId: string, editionId: string): Promise<void> {
  requireRole(member, "editor");
  await inWorkspace(member, async (tx) => {
    const { id, number, document } = await lockEdition(tx, documentId, editionId);
    const { count } = await tx
      .update(previews)
      .set({ state: "stopped" })
      .where(and(eq(previews.editionId, id), eq(previews.state, "running")));
    if (count)
      await recordChange(tx, member, aboutDocument(document, "Stopped trying the test questions", `Edition ${number}`));
  });
}
