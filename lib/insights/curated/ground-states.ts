import { type SQL, sql } from "drizzle-orm";

/**
 * Each ground beside the wording in force today: `curated_id`, `clause_id`, `position`, `reading_id`, `current_id`,
 * `is_unchecked`, `successor_id` and `trouble`. It is worked out as it is read, so no change to a document need announce
 * itself, and neither need the day on which an edition takes effect.
 */
export function groundStates(today: string): SQL {
  return sql`
    select g.curated_id, g.clause_id, g.position, c.reading_id, n.reading_id as current_id,
      d.id is not null and n.reading_id <> c.reading_id and n.reading_id is distinct from g.compared_with as is_unchecked,
      case when n.reading_id = g.compared_with then g.successor_id end as successor_id,
      case when d.id is null then 'deleted'
        when d.retired_at is not null then 'retired'
        when n.reading_id is null or n.effective_to < ${today}::date then 'lapsed'
        when n.reading_id = g.compared_with then nullif(g.fate, 'same')
        when n.reading_id = c.reading_id and c.excluded then 'removed' end as trouble
    from grounds g
    left join lateral (select reading_id, excluded from clauses where id = g.clause_id limit 1) c on true
    left join lateral (
      select id, retired_at, deleted_at from documents where id = (
        select document_id from editions where id = (select edition_id from readings where id = c.reading_id)) limit 1
    ) d on d.deleted_at is null
    left join lateral (
      select reading_id, effective_to from editions
      where document_id = d.id and publication = 'published' and status = 'ready'
        and coalesce(effective_from <= ${today}::date, true)
      order by effective_from desc nulls last, number desc limit 1) n on true`;
}
