import { sql } from "drizzle-orm";
import type { Transaction } from "@/db/workspace-transaction";
import { inWorkspaceWithJobs } from "@/lib/platform/jobs";
import { type Generation, lockGenerations } from "@/lib/search/generations";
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
    const [found] = await tx.execute<{ active: number | null; live: boolean | null; others: boolean }>(sql`
      select (select number from generations where state = 'active') as active,
        (select true from documents where id = ${document.id} and deleted_at is null for no key update) as live,
        exists (select from editions where document_id = ${document.id} and (id <> ${edition.id} or reading_id is not null)) as others`);
    if (found?.active !== generation.number) return false;
    if (!found.live) return true;

    if (found.others) await carryExclusions(tx, run);
    const flipped = await tx.execute(sql`
      with flipped as (
        update editions set reading_id = ${readingId}, pending_reading_id = null, status = 'ready', stage = null, progress = 1, error = null
        where ${isClaimed(run)} returning id),
      published as (update readings set published = true where id = ${readingId} and exists (select from flipped)),
      titled as (
        update documents set title = ${title}
        where id = ${document.id} and not title_given and exists (select from flipped) and not exists (
          select from editions where document_id = ${document.id} and number > ${edition.number} and status = 'ready'))
      select id from flipped`);
    if (!flipped.length) return true;
    if (edition.status !== "ready") await announceEdition(tx, enqueue, "ready", edition.id);
    await enqueue("update-index", worker.workspaceId);
    run.published = true;
    return true;
  });
}

/** Wording that an admin took out of answers stays out when it is read again, or returns unchanged in a new edition. */
async function carryExclusions(tx: Transaction, { document, readingId }: Run): Promise<void> {
  await tx.execute(sql`
    with before as materialized (
      select text, path, excluded from clauses where flag is null and reading_id = (
        select reading_id from editions where document_id = ${document.id} and reading_id is not null
        order by pending_reading_id is not distinct from ${readingId} desc, number desc limit 1))
    update clauses set excluded = true
    where reading_id = ${readingId} and flag is null and exists (select from before where excluded) and (
      (text, path) in (select text, path from before where excluded)
      or text in (select text from before group by text having bool_and(excluded)))`);
}
