import { asc, eq, type SQL, sql } from "drizzle-orm";
import { curatedQuestions } from "@/db/schema/insights";
import { arrayOf, inWorkspace, type Transaction } from "@/db/workspace-transaction";
import { readerFor } from "@/lib/access/readers/reader";
import type { Member } from "@/lib/access/scopes";
import { cutPage } from "@/lib/base/cursor";
import { cleanText } from "@/lib/base/text/clean-text";
import { isUuid } from "@/lib/base/validate";
import { versionOf } from "@/lib/base/version";
import { afterCursor } from "@/lib/insights/after-cursor";
import { compareGrounds } from "@/lib/search/curated/compare-grounds";
import { groundsIn, IN_FORCE_EVER, inForceOn } from "@/lib/search/curated/grounds-in";
import {
  type Curated,
  editableOf,
  type Ground,
  type ListedCurated,
  noSuchCurated,
  type SupportingClause,
} from "./curated";
import { comparableText } from "./customer-wordings";
import { checkGrounds, describeSupportingClauses, reviewReasons } from "./grounds";

const PAGE_SIZE = 50;

/** Lists a page of curated answers, newest first. `q` is searched for in the question and the text. */
export async function listCurated(
  member: Member,
  { q = "", cursor }: { q?: string; cursor?: string } = {},
): Promise<{ curated: ListedCurated[]; nextCursor: string | null }> {
  const after = afterCursor(cursor, sql`c.created_at, c.id`);
  const { today } = await readerFor(member, {});
  await checkGrounds(member, today);

  const rows = await inWorkspace(member, (tx) =>
    selectCurated(
      tx,
      today,
      sql`${after} and strpos(lower(d.title || ' ' || c.text), lower(${cleanText(q)})) > 0
        order by c.created_at desc, c.id desc limit ${PAGE_SIZE + 1}`,
    ),
  );
  const { page, nextCursor } = cutPage(rows, PAGE_SIZE, ({ createdAt, id }) => [createdAt, id]);
  return { curated: page, nextCursor };
}

type State = Pick<Ground, "clauseId" | "editionId" | "trouble"> & { successorId: string | null; readingId: string };

export async function getCurated(member: Member, id: string): Promise<Curated> {
  if (!isUuid(id)) throw noSuchCurated();
  const { today } = await readerFor(member, {});
  await compareGrounds(member, sql`select * from (${groundsIn(IN_FORCE_EVER)}) g where curated_id = ${id}`);
  return inWorkspace(member, (tx) => readCurated(tx, id, today));
}

export async function readCurated(tx: Transaction, id: string, today: string): Promise<Curated> {
  const [curated] = await selectCurated(tx, today, sql`c.id = ${id}`);
  if (!curated) throw noSuchCurated();
  const questions = await tx
    .select({ question: curatedQuestions.question, takenFrom: curatedQuestions.takenFrom })
    .from(curatedQuestions)
    .where(eq(curatedQuestions.curatedId, id))
    .orderBy(asc(curatedQuestions.position));
  const states = await tx.execute<State>(sql`
    select clause_id as "clauseId", edition_id as "editionId", current_id as "readingId", successor_id as "successorId",
      fault as trouble
    from (${groundsIn(inForceOn(today))}) g where curated_id = ${id} order by document_id, standing, position`);
  const ids = states.flatMap(({ clauseId, successorId }) => (successorId ? [clauseId, successorId] : [clauseId]));
  const sources = await describeSupportingClauses(tx, ids);
  const source = (clauseId: string | null): SupportingClause | null =>
    sources.find((each) => each.id === clauseId) ?? null;
  const whole = {
    ...curated,
    isCustomersWords: questions.some(
      ({ question, takenFrom }) => question === curated.question && takenFrom.length > 0,
    ),
    phrasings: questions.map(({ question }) => question).filter((question) => question !== curated.question),
    grounds: states.map(({ clauseId, editionId, successorId, trouble }) => ({
      clauseId,
      editionId,
      trouble,
      clause: source(clauseId),
      successor: source(successorId),
    })),
  };
  return {
    ...whole,
    version: versionOf(editableOf(whole)),
    reviewVersion: versionOf({ seen: [curated.text, states] }),
  };
}

type CuratedRow = ListedCurated & { editionId: string; createdAt: string };

/** `rest` is the WHERE condition and any ORDER BY or LIMIT. In it, `c` is the curated answer and `d` its document. */
async function selectCurated(tx: Transaction, today: string, rest: SQL): Promise<CuratedRow[]> {
  const rows = await tx.execute<Omit<CuratedRow, "duplicateId">>(sql`
    select c.id, d.title as question, c.text, d.products, c.edition_id as "editionId",
      to_json(c.created_at) #>> '{}' as "createdAt", to_json(c.reviewed_at) #>> '{}' as "reviewedAt",
      array(select audience from audiences where document_id = d.id order by audience collate "C") as audience,
      case when d.retired_at is not null then 'retired'
        when e.status = 'failed' then 'failed'
        when e.status <> 'ready' then 'publishing'
        when e.publication is distinct from 'published' or exists (
          select from editions where document_id = d.id and number > e.number and publication = 'published' and status = 'ready')
          then 'replaced'
        else 'live' end as state,
      d.retired_at is null and exists (
        select from (${reviewReasons(today)}) g where g.curated_id = c.id and trouble is not null offset 0) as "needsReview",
      (select bool_and(fault is null) from (${groundsIn(inForceOn(today))}) g where g.curated_id = c.id) as "holdsToday",
      c.kept_for_earlier as "keptForEarlier",
      not exists (select from curated_questions where curated_id = c.id and position = 0 offset 0) as "isUntitled",
      exists (select from clauses where reading_id = e.reading_id and excluded offset 0) as "isHeldBack"
    from curated_answers c
    join lateral (select * from documents where id = c.id limit 1) d on d.deleted_at is null
    left join lateral (select * from editions where id = c.edition_id limit 1) e on true
    where ${rest}`);
  const duplicates = await findDuplicates(
    tx,
    today,
    rows.map(({ id }) => id),
  );
  return rows.map((row) => ({ ...row, duplicateId: duplicates.get(row.id) ?? null }));
}

/**
 * Maps each of these answers to a newer one with the same question and readers. An answer whose clauses have changed
 * does not count as a duplicate.
 */
async function findDuplicates(tx: Transaction, today: string, ids: string[]): Promise<Map<string, string>> {
  const readersOf = (d: SQL): SQL => sql`(
    array(select unnest(${d}.products) order by 1),
    array(select audience from audiences where document_id = ${d}.id and audience <> 'staff' order by 1))`;
  const rows = await tx.execute<{ id: string; newer: string }>(sql`
    with wordings as materialized (select curated_id, position, ${comparableText(sql`question`)} as words from curated_questions),
    pairs as materialized (
      select distinct own.curated_id as id, other.curated_id as newer from wordings own join wordings other using (words)
      where own.position = 0 and own.curated_id = any(${arrayOf("uuid", ids)}) and other.curated_id <> own.curated_id)
    select pairs.id, newer from pairs
    cross join lateral (select * from documents where id = pairs.id limit 1) a
    cross join lateral (select * from documents where id = newer limit 1) b
    where b.created_at > a.created_at and b.deleted_at is null and b.retired_at is null
      and ${readersOf(sql`a`)} = ${readersOf(sql`b`)}
      and exists (select from editions where document_id = newer and status = 'ready')
      and not exists (select from (${groundsIn(inForceOn(today))}) g where g.curated_id = newer and fault is not null offset 0)
    order by b.created_at`);
  return new Map(rows.map(({ id, newer }) => [id, newer]));
}
