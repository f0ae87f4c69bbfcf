import { sql } from "drizzle-orm";
import { inWorkspace, type Transaction } from "@/db/workspace-transaction";
import { editionOnDay } from "@/lib/access/predicate";
import { readerFor } from "@/lib/access/readers/reader";
import type { Member } from "@/lib/access/scopes";
import { findAmendments, type PlacedGround } from "@/lib/search/curated/find-outdated-answers";
import { groundsIn, IN_FORCE_EVER, IS_INTERNAL, inForceOn } from "@/lib/search/curated/grounds-in";
import { originsOf } from "@/lib/search/load-origins";
import { loadWording } from "@/lib/search/load-wording";
import type { Reach, ReachInDocument } from "./curated";

/**
 * Works out which readers get a curated answer. Call it after `getCurated`, which compares the answer's grounds with
 * every edition.
 */
export async function findReach(member: Member, id: string): Promise<Reach> {
  const staff = await readerFor(member, { reader: { staff: true } });
  const [documents, deleted, placed] = await inWorkspace(member, async (tx) => [
    await reachByDocument(tx, id, staff.today),
    await tx.execute(
      sql`select 1 from (${groundsIn(inForceOn(staff.today))}) g where curated_id = ${id} and fault = 'deleted'`,
    ),
    await tx.execute<PlacedGround>(sql`
      select curated_id as "curatedId", current_id as "readingId", standing as ordinal
      from (${groundsIn(inForceOn(staff.today))}) g where curated_id = ${id} and standing is not null`),
  ]);
  const wording = placed.length ? await loadWording(staff) : null;
  const readingIds = (wording ? await findAmendments(wording, placed) : []).map(({ readingId }) => readingId);
  const amendedBy = await inWorkspace(member, (tx) =>
    tx.execute<Reach["amendedBy"][number]>(sql`
      select documents.id, documents.title
      from ${originsOf(readingIds)}
      order by documents.title`),
  );
  const isNobody = deleted.length > 0 || documents.some(({ editions }) => !editions.some(({ isGiven }) => isGiven));
  return { documents: [...documents], amendedBy: [...amendedBy], isNobody };
}

export function reachByDocument(tx: Transaction, id: string, today: string): Promise<ReachInDocument[]> {
  return tx.execute<ReachInDocument>(sql`
    with verdicts as materialized (
      select document_id, edition_id, bool_and(fault is null and not is_unchecked) as is_given
      from (${groundsIn(IN_FORCE_EVER)}) g where curated_id = ${id} group by 1, 2)
    select d.id, d.title, ${IS_INTERNAL} as "isInternal",
      array(select audience from audiences where document_id = d.id order by audience collate "C") as audience,
      to_json(array(
        with held as materialized (
          select turn.id, sum(holders)::int as holders from (
            select starts_on, count(*) as holders from holdings
            where document_key = d.key and starts_on <= ${today}::date and coalesce(ends_on >= ${today}::date, true)
            group by starts_on) days
          cross join lateral (${editionOnDay(sql`d.id`, sql`days.starts_on`)}) turn group by turn.id)
        select json_build_object('id', e.id, 'number', e.number, 'effectiveFrom', e.effective_from, 'effectiveTo', e.effective_to,
          'isGiven', v.is_given, 'isInForce', e.id in (select id from (${inForceOn(today)}) in_force), 'holdings', coalesce(held.holders, 0))
        from verdicts v join editions e on e.id = v.edition_id left join held on held.id = e.id
        where v.document_id = d.id order by e.effective_from desc nulls last)) as editions
    from documents d where d.id in (select document_id from verdicts) order by d.title, d.id`);
}
