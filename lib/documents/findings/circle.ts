import { type SQL, sql } from "drizzle-orm";

/** A document's audience and products as one text. Only documents of one circle can be editions of each other. */
export function circleOf(documentId: SQL | string): SQL {
  // Sorted apart from the look-up, or the planner may walk the index of all audiences for its order.
  return sql`json_build_array(
    array(select unnest(array(select audience from audiences where document_id = ${documentId})) order by 1),
    array(select unnest(products) from documents where id = ${documentId} order by 1))::text`;
}

/** Short enough to index. Two circles can share a hash, so what it finds is compared again. */
export function circleHashOf(documentId: string): SQL {
  return sql`('x' || left(md5(${circleOf(documentId)}), 8))::bit(32)::int`;
}
