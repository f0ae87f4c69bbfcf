import { and, eq, gt, isNull, sql } from "drizzle-orm";
import { documents, editions } from "@/db/schema/documents";
import { readings } from "@/db/schema/readings";
import type { Transaction } from "@/db/workspace-transaction";
import { inWorkspaceWithJobs } from "@/lib/platform/jobs";
import { type Generation, generationIn, lockGenerations } from "@/lib/search/generations";
import { announceEdition } from "@/lib/workspaces/webhooks/queue-deliveries";
import { isClaimed, type Run } from "./ingestion-run";

/**
 * Points the edition at its new reading, if it is still wanted. Returns false when the workspace has moved to
 * another index generation meanwhile, and the reading must be indexed there first.
 */
export function publishReading(run: Run, generation: Generation, title: string): Promise<boolean> {
  const { worker, document, edition, readingId } = run;
  return inWorkspaceWithJobs(worker, async (tx, enqueue) => {
    await lockGenerations(tx, "share");
    if ((await generationIn(tx, "active"))?.number !== generation.number) return false;
    const isLive = and(eq(documents.id, document.id), isNull(documents.deletedAt));
    if (!(await tx.select({ id: documents.id }).from(documents).where(isLive).for("no key update")).length) return true;

    await carryExclusions(tx, run);
    const flipped = await tx
      .update(editions)
      .set({ readingId, pendingReadingId: null, status: "ready", stage: null, progress: 1, error: null })
      .where(isClaimed(run))
      .returning({ id: editions.id });
    if (!flipped.length) return true;
    await tx.update(readings).set({ published: true }).where(eq(readings.id, readingId));

    const newer = and(
      eq(editions.documentId, document.id),
      gt(editions.number, edition.number),
      eq(editions.status, "ready"),
    );
    await tx
      .update(documents)
      .set({ title })
      .where(and(isLive, eq(documents.titleGiven, false), sql`not exists (select from ${editions} where ${newer})`));
    if (edition.status !== "ready") await announceEdition(tx, enqueue, "ready", edition.id);
    await enqueue("update-index", worker.workspaceId);
    return true;
  });
}

/** Wording that an admin took out of answers stays out when it is read again, or returns unchanged in a new edition. */
async function carryExclusions(tx: Transaction, { document, readingId }: Run): Promise<void> {
  await tx.execute(sql`
    with before as materialized (
      select text, path, excluded from clauses where reading_id = (
        select reading_id from editions where document_id = ${document.id} and reading_id is not null
        order by pending_reading_id is not distinct from ${readingId} desc, number desc limit 1))
    update clauses set excluded = true
    where reading_id = ${readingId} and exists (select from before where excluded) and (
      (text, path) in (select text, path from before where excluded)
      or text in (select text from before group by text having bool_and(excluded)))`);
}
