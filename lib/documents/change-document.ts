import { eq, sql } from "drizzle-orm";
import { z } from "zod";
import { audiences, documents } from "@/db/schema/documents";
import { audienceSchema } from "@/lib/access/audience";
import { type Member, requireRole } from "@/lib/access/scopes";
import { daySchema, textSchema, validate } from "@/lib/base/validate";
import { inWorkspaceWithJobs } from "@/lib/platform/jobs";
import { type Document, lockDocument } from "./document";
import { changeCircle } from "./findings/note-likeness";
import { getDocument } from "./get-document";
import { readUnderNewTitle } from "./read-under-new-title";
import { productsSchema } from "./upload-document";

export const documentChangeSchema = z
  .strictObject({
    title: textSchema(300),
    audience: audienceSchema,
    products: productsSchema,
    retired: z.boolean(),
    downloadable: z.boolean(),
    reviewBy: daySchema.nullable(),
  })
  .partial();

export async function changeDocument(member: Member, id: string, input: unknown): Promise<Document> {
  requireRole(member, "editor");
  const { title, audience, products, retired, downloadable, reviewBy } = validate(documentChangeSchema, input);
  await inWorkspaceWithJobs(member, async (tx, enqueue) => {
    const before = await lockDocument(tx, id);
    const renamed = title !== undefined && title !== before.title;
    const retiredAt = (retired ?? before.retiredAt) ? sql`coalesce(${documents.retiredAt}, now())` : null;
    await tx
      .update(documents)
      .set({ products, downloadable, reviewBy, retiredAt, ...(renamed && { title, titleGiven: true }) })
      .where(eq(documents.id, id));
    if (audience) {
      await tx.delete(audiences).where(eq(audiences.documentId, id));
      await tx.insert(audiences).values(audience.map((each) => ({ documentId: id, audience: each })));
      await enqueue("update-index", member.workspaceId);
    }
    if ((audience ?? products) && !before.sourceId) await changeCircle(tx, id);
    if (renamed) await readUnderNewTitle(tx, enqueue, id);
  });
  return getDocument(member, id);
}
