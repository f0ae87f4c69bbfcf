import { and, eq, inArray, sql } from "drizzle-orm";
import { z } from "zod";
import { audiences, documents, editions } from "@/db/schema/documents";
import { audienceSchema } from "@/lib/access/audience";
import { type Member, requireRole } from "@/lib/access/scopes";
import { textSchema, validate } from "@/lib/base/validate";
import { inWorkspaceWithJobs } from "@/lib/platform/jobs";
import { type Document, lockDocument } from "./document";
import { getDocument } from "./get-document";
import { productsSchema } from "./upload-document";

export const documentChangeSchema = z
  .strictObject({
    title: textSchema(300),
    audience: audienceSchema,
    products: productsSchema,
    retired: z.boolean(),
    downloadable: z.boolean(),
  })
  .partial();

export async function changeDocument(member: Member, id: string, input: unknown): Promise<Document> {
  requireRole(member, "editor");
  const { title, audience, products, retired, downloadable } = validate(documentChangeSchema, input);
  await inWorkspaceWithJobs(member, async (tx, enqueue) => {
    const before = await lockDocument(tx, id);
    const renamed = title !== undefined && title !== before.title;
    const retiredAt = (retired ?? before.retiredAt) ? sql`coalesce(${documents.retiredAt}, now())` : null;
    await tx
      .update(documents)
      .set({ products, downloadable, retiredAt, ...(renamed && { title, titleGiven: true }) })
      .where(eq(documents.id, id));
    if (audience) {
      await tx.delete(audiences).where(eq(audiences.documentId, id));
      await tx.insert(audiences).values(audience.map((each) => ({ documentId: id, audience: each })));
      await enqueue("update-index", member.workspaceId);
    }
    if (!renamed) return;
    // Passages are indexed under the title, so the editions are read again. They go on serving meanwhile.
    const indexed = and(eq(editions.documentId, id), inArray(editions.status, ["processing", "ready"]));
    const queued = await tx
      .update(editions)
      .set({ stage: "waiting", progress: 0, pendingReadingId: null })
      .where(indexed)
      .returning();
    for (const edition of queued) await enqueue("ingest-edition", edition.id);
  });
  return getDocument(member, id);
}
