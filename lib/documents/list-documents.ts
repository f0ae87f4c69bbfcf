import { and } from "drizzle-orm";
import { z } from "zod";
import { documents } from "@/db/schema/documents";
import { inWorkspace } from "@/db/workspace-transaction";
import type { Member } from "@/lib/access/scopes";
import { cutPage } from "@/lib/base/cursor";
import { nameSchema } from "@/lib/base/validate";
import { type Document, describeDocuments } from "./document";
import { type LibraryFilter, matchesFilter } from "./document-filter";
import { type DocumentSort, orderOf } from "./document-order";

const PAGE_SIZE = 50;

/** What the HTTP API takes. */
export const documentFilterSchema = z.object({ key: nameSchema.optional(), cursor: z.string().optional() });

export type DocumentPage = { documents: Document[]; nextCursor: string | null };

/** Newest first, unless `sort` says otherwise. */
export function listDocuments(
  member: Member,
  { sort = "newest", cursor, ...filter }: LibraryFilter & { sort?: DocumentSort; cursor?: string } = {},
): Promise<DocumentPage> {
  const { orderBy, place, after } = orderOf(sort, cursor);
  return inWorkspace(member, async (tx) => {
    const rows = await tx
      .select({ row: documents, place })
      .from(documents)
      .where(and(matchesFilter(filter), after))
      .orderBy(orderBy)
      .limit(PAGE_SIZE + 1);
    const { page, nextCursor } = cutPage(rows, PAGE_SIZE, (last) => [last.place, last.row.id]);
    const shown = page.map(({ row }) => row);
    return { documents: await describeDocuments(tx, shown), nextCursor };
  });
}
