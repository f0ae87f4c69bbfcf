import { sql } from "drizzle-orm";
import { arrayOf, inWorkspace, type Transaction } from "@/db/workspace-transaction";
import type { Member } from "@/lib/access/scopes";
import type { EditionRow } from "@/lib/documents/document";
import type { EditionFields, ManifestRow } from "./read-manifest-row";

export type KnownEdition = Pick<
  EditionRow,
  "id" | "number" | "sha256" | "effectiveFrom" | "effectiveTo" | "publication" | "status"
>;

export type KnownDocument = {
  id: string;
  key: string;
  audience: string[];
  products: string[];
  retired: boolean;
  /** In order of upload. */
  editions: KnownEdition[];
};

export async function readDocumentsByKey(tx: Transaction, keys: string[]): Promise<KnownDocument[]> {
  const rows = await tx.execute<KnownDocument>(sql`
    select d.id, d.key, to_json(d.products) as products, d.retired_at is not null as retired,
      to_json(array(select audience from audiences where document_id = d.id)) as audience,
      to_json(array(
        select json_build_object('id', id, 'number', number, 'sha256', sha256, 'effectiveFrom', effective_from,
          'effectiveTo', effective_to, 'publication', publication, 'status', status)
        from editions where document_id = d.id order by number)) as editions
    from unnest(${arrayOf("text", [...new Set(keys)])}) wanted
    cross join lateral (select * from documents where key = wanted and deleted_at is null limit 1) d`);
  return rows.map((row) => ({ ...row, audience: row.audience.toSorted() }));
}

export function customersOf({ audience }: EditionFields): string[] {
  return audience.flatMap((each) => /^customer:(.*)/.exec(each)?.[1] ?? []);
}

/** The documents and customers that these rows name, as far as they are stored. */
export function readKnown(
  member: Member,
  rows: ManifestRow[],
): Promise<{ documents: Map<string, KnownDocument>; customers: Set<string> }> {
  const [keys, ids] = [rows.map(({ fields }) => fields.key), rows.flatMap(({ fields }) => customersOf(fields))];
  return inWorkspace(member, async (tx) => {
    const documents = await readDocumentsByKey(tx, keys);
    const customers = await tx.execute<{ id: string }>(
      sql`select id from customers where id = any(${arrayOf("text", ids)})`,
    );
    return {
      documents: new Map(documents.map((document) => [document.key, document])),
      customers: new Set(customers.map(({ id }) => id)),
    };
  });
}
