import { and, desc, eq, isNull, sql } from "drizzle-orm";
import { z } from "zod";
import { documents } from "@/db/schema/documents";
import { inWorkspace } from "@/db/workspace-transaction";
import type { Member } from "@/lib/access/scopes";
import { decodeCursor, encodeCursor } from "@/lib/base/cursor";
import { nameSchema } from "@/lib/base/validate";
import { type Document, describeDocuments } from "./document";

const PAGE_SIZE = 50;

export const documentFilterSchema = z.object({ key: nameSchema.optional(), cursor: z.string().optional() });

const placeSchema = z.tuple([z.iso.datetime({ offset: true }), z.guid()]);

/** Newest first. */
export function listDocuments(
  member: Member,
  { key, cursor }: z.infer<typeof documentFilterSchema> = {},
): Promise<{ documents: Document[]; nextCursor: string | null }> {
  const after = decodeCursor(placeSchema, cursor);
  return inWorkspace(member, async (tx) => {
    const rows = await tx
      // As text, because a Date would lose the microseconds that the next page starts from.
      .select({ row: documents, time: sql<string>`to_json(${documents.createdAt}) #>> '{}'` })
      .from(documents)
      .where(
        and(
          isNull(documents.deletedAt),
          key === undefined ? undefined : eq(documents.key, key),
          after && sql`(${documents.createdAt}, ${documents.id}) < (${after[0]}::timestamptz, ${after[1]}::uuid)`,
        ),
      )
      .orderBy(desc(documents.createdAt), desc(documents.id))
      .limit(PAGE_SIZE + 1);
    const last = rows.length > PAGE_SIZE ? rows[PAGE_SIZE - 1] : undefined;
    return {
      documents: await describeDocuments(
        tx,
        rows.slice(0, PAGE_SIZE).map(({ row }) => row),
      ),
      nextCursor: last ? encodeCursor([last.time, last.row.id]) : null,
    };
  });
}
