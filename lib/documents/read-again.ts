import { eq } from "drizzle-orm";
import { editions } from "@/db/schema/documents";
import { recordChange } from "@/lib/access/record-change";
import { type Member, requireRole } from "@/lib/access/scopes";
import { inWorkspaceWithJobs } from "@/lib/platform/jobs";
import { aboutDocument } from "./about-document";
import { lockEdition } from "./lock-edition";

/** Retries a failed edition, or reads a ready one with today's parser while its current reading goes on serving. */
export async function readAgain(member: Member, documentId: string, editionId: string): Promise<void> {
  requireRole(member, "editor");
  await inWorkspaceWithJobs(member, async (tx, enqueue) => {
    const edition = await lockEdition(tx, documentId, editionId);
    if (edition.stage !== null) return;
    const status = edition.status === "failed" ? "queued" : edition.status;
    await tx
      .update(editions)
      .set({ status, stage: "waiting", progress: 0, error: null })
      .where(eq(editions.id, editionId));
    const action = edition.status === "failed" ? "Retried an edition" : "Had an edition read again";
    await recordChange(tx, member, aboutDocument(edition.document, action, `Edition ${edition.number}`));
    await enqueue("ingest-edition", editionId);
  });
}
