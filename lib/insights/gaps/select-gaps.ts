import { type SQL, sql } from "drizzle-orm";
import type { Transaction } from "@/db/workspace-transaction";
import { readWordings } from "./read-wordings";

export const GAP_STATES = ["open", "closed", "dismissed"] as const;
const WORDINGS_SHOWN = 3;

export type Gap = {
  id: string;
  /** Open while any of its questions is, and else what was last done with it. */
  state: (typeof GAP_STATES)[number];
  /** The commonest first. */
  wordings: string[];
  /** Of an open gap, only the questions since it was last closed or dismissed. */
  count: number;
  disliked: number;
  /** The questions from before an open gap came back. */
  earlier: number;
  lastAskedAt: string;
  /** The curated answer that last closed it, unless that is deleted. */
  curated: { id: string; question: string } | null;
};

/** `which` is a condition on the questions. `page` goes on from the gaps, with the columns of `Gap` and `last`. */
export async function selectGaps(tx: Transaction, which: SQL, page: SQL): Promise<Gap[]> {
  const isOpen = sql`state = 'open'`;
  const rows = await tx.execute<Omit<Gap, "wordings">>(sql`
    with counted as (
      select gap_id as id, count(*)::int as total, count(*) filter (where ${isOpen})::int as open,
        count(*) filter (where cause = 'disliked')::int as disliked,
        count(*) filter (where cause = 'disliked' and ${isOpen})::int as open_disliked,
        max(created_at) as last, max(created_at) filter (where state = 'closed') as closed
      from gap_questions where ${which} group by gap_id),
    gaps as (
      select id, last, closed, coalesce(nullif(open, 0), total) as count,
        case when open > 0 then 'open' when closed = last then 'closed' else 'dismissed' end as state,
        case when open > 0 then open_disliked else disliked end as disliked,
        case when open > 0 then total - open else 0 end as earlier
      from counted)
    select id, state, count, disliked, earlier, to_json(last) #>> '{}' as "lastAskedAt", (
      select json_build_object('id', d.id, 'question', d.title) from documents d where d.deleted_at is null and d.id = (
        select closed_by from gap_questions where gap_id = shown.id and created_at = closed and state = 'closed' limit 1)
    ) as curated
    from (select * from gaps ${page}) shown order by count desc, last desc, id desc`);
  const wordings = await readWordings(
    tx,
    rows.map(({ id }) => id),
    WORDINGS_SHOWN,
  );
  return rows.map((row) => ({ ...row, wordings: wordings.get(row.id) ?? [] }));
}
