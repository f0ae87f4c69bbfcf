import { sql } from "drizzle-orm";
import { arrayOf, inWorkspace } from "@/db/workspace-transaction";
import type { Wording } from "@/lib/search/load-wording";
import type { Query } from "@/lib/search/passage";
import { namesProduct } from "./names-product";

const MOST_TITLES = 30;
const MOST_PRODUCTS = 40;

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

/** The product tags in the reader's wording. Of a great many, those that the customer has named. */
export async function productsInScope(wording: Wording | null, { question, history = [] }: Query): Promise<string[]> {
  if (!wording) return [];
  const rows = await inWorkspace(wording.reader, (tx) =>
    tx.execute<{ tag: string }>(sql`
      select distinct unnest(products) as tag from unnest(${arrayOf("uuid", [...wording.sources.keys(), ...wording.curated])}) as wanted (id)
      cross join lateral (
        select products from readings r join editions e on e.id = r.edition_id join documents d on d.id = e.document_id
        where r.id = wanted.id limit 1) found
      order by tag`),
  );
  const tags = rows.map(({ tag }) => tag);
  if (tags.length <= MOST_PRODUCTS) return tags;
  const said = [question, ...history.flatMap(({ role, content }) => (role === "user" ? content : [])).reverse()];
  return tags.filter((tag) => namesProduct(said.join("\n").slice(0, 1500), tag)).slice(0, MOST_PRODUCTS);
}
