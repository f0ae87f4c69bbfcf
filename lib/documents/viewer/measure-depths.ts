import { sql } from "drizzle-orm";
import { arrayOf, type Transaction } from "@/db/workspace-transaction";
import type { ViewedClause } from "./view";

type Depth = Pick<ViewedClause, "depth" | "indent">;

/** Climbs from each clause to the top of the outline, since its ancestors may stand many pages before it. */
export async function measureDepths(
  tx: Transaction,
  readingId: string,
  ordinals: number[],
): Promise<(ordinal: number) => Depth> {
  const rows = await tx.execute<Depth & { origin: number }>(sql`
    with recursive climb as (
      select ordinal as origin, parent, 0 as depth, 0 as indent from clauses
      where reading_id = ${readingId} and ordinal = any(${arrayOf("int", ordinals)})
      union all
      select origin, above.parent, depth + 1, indent + (above.kind <> 'section')::int
      from climb cross join lateral (
        select parent, kind from clauses where reading_id = ${readingId} and ordinal = climb.parent limit 1) above)
    select origin, depth, indent from climb where parent is null`);
  const depths = new Map(rows.map(({ origin, depth, indent }) => [origin, { depth, indent }]));
  return (ordinal) => depths.get(ordinal) ?? { depth: 0, indent: 0 };
}
