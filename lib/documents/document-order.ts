import { type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { documents } from "@/db/schema/documents";
import { cleanText } from "@/lib/base/clean-text";
import { decodeCursor, instantSchema } from "@/lib/base/cursor";

export const sortSchema = z.enum(["newest", "oldest", "title", "key"]);
export type DocumentSort = z.infer<typeof sortSchema>;

type DocumentOrder = {
  orderBy: SQL;
  /** A row's place in the order, which with its id makes a cursor. */
  place: SQL<string>;
  /** The rows after the cursor. */
  after: SQL | undefined;
};

export function orderOf(sort: DocumentSort, cursor: string | undefined): DocumentOrder {
  const { createdAt, searchText, key } = documents;
  const byTime = sort === "newest" || sort === "oldest";
  const value = { newest: createdAt, oldest: createdAt, title: searchText, key }[sort];
  const from = decodeCursor(z.tuple([byTime ? instantSchema : z.string().overwrite(cleanText), z.guid()]), cursor);
  const [direction, beyond] = sort === "newest" ? [sql`desc`, sql`<`] : [sql`asc`, sql`>`];
  const type = byTime ? sql`timestamptz` : sql`text`;
  return {
    orderBy: sql`${value} ${direction}, ${documents.id} ${direction}`,
    // As text, because a Date would lose the microseconds that the next page starts from.
    place: byTime ? sql<string>`to_json(${value}) #>> '{}'` : sql<string>`${value}`,
    after: from && sql`(${value}, ${documents.id}) ${beyond} (${from[0]}::${type}, ${from[1]}::uuid)`,
  };
}
