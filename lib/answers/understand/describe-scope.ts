import { sql } from "drizzle-orm";
import { arrayOf, inWorkspace } from "@/db/workspace-transaction";
import type { Wording } from "@/lib/search/load-wording";

const MOST_TITLES = 30;

export type TitledDocument = { title: string; language: string | null; products: string[]; own: boolean };

/** The reader's documents by title. Of a large library: their own, those that they hold, and then the longest. */
export async function describeScope(wording: Wording | null): Promise<TitledDocument[]> {
  if (!wording?.sources.size) return [];
  const sources = [...wording.sources.values()]
    .sort((a, b) => Number(!a.addressed) - Number(!b.addressed) || b.passageCount - a.passageCount)
    .slice(0, MOST_TITLES);
  const ids = sources.map(({ readingId }) => readingId);
  const rows = await inWorkspace(wording.reader, (tx) =>
    tx.execute<Omit<TitledDocument, "own"> & { id: string }>(sql`
      select wanted.id, found.* from unnest(${arrayOf("uuid", ids)}) as wanted (id)
      cross join lateral (
        select left(title, 150) as title, r.language, products
        from readings r join editions e on e.id = r.edition_id join documents d on d.id = e.document_id
        where r.id = wanted.id and deleted_at is null limit 1) found
      order by title`),
  );
  return rows.map(({ id, ...row }) => ({ ...row, own: wording.sources.get(id)?.addressed === "own" }));
}
