import { sql } from "drizzle-orm";
import type { Transaction } from "@/db/workspace-transaction";

/**
 * A title that nobody gave is that of the last published edition, as its reading's name begins with it.
 * A draft names only a document of which no reader has seen anything.
 */
export async function followTitle(tx: Transaction, documentId: string): Promise<void> {
  await tx.execute(sql`
    update documents set title = latest.title
    from (
      select regexp_replace(r.name, '\n[^\n]*$', '') as title
      from editions e cross join lateral (select name from readings where id = e.reading_id limit 1) r
      where e.document_id = ${documentId}
      order by e.publication = 'published' desc, e.publication = 'withdrawn' desc, e.number desc limit 1) latest
    where id = ${documentId} and not title_given`);
}
