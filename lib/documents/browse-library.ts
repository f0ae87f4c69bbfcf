import { sql } from "drizzle-orm";
import { z } from "zod";
import { documents } from "@/db/schema/documents";
import { inWorkspace } from "@/db/workspace-transaction";
import type { Member } from "@/lib/access/scopes";
import { validate } from "@/lib/base/validate";
import { type LibraryFilter, libraryFilterSchema, matchesFilter } from "./document-filter";
import { sortSchema } from "./document-order";
import { type DocumentPage, listDocuments } from "./list-documents";

const querySchema = libraryFilterSchema.extend({ sort: sortSchema.optional(), cursor: z.string().optional() });

/** All that match a filter, as they were counted. What is uploaded after `until` is not among them. */
export type Matches = { filter: LibraryFilter; until: string; count: number };

/** A page of the console's list. `matches` is absent when the page holds them all. */
export async function browseLibrary(member: Member, input: unknown): Promise<DocumentPage & { matches?: Matches }> {
  const { sort, cursor, ...filter } = validate(querySchema, input);
  const page = await listDocuments(member, { ...filter, sort, cursor });
  if (!cursor && !page.nextCursor) return page;
  const [counted] = await inWorkspace(member, (tx) =>
    tx
      .select({ count: sql<number>`count(*)::int`, until: sql<string>`to_json(now()) #>> '{}'` })
      .from(documents)
      .where(matchesFilter(filter)),
  );
  return { ...page, matches: counted && { filter, ...counted } };
}
