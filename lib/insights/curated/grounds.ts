import { type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { arrayOf, inWorkspace, type Scope, type Transaction } from "@/db/workspace-transaction";
import { readerFor } from "@/lib/access/readers/reader";
import { type Member, requireRole } from "@/lib/access/scopes";
import { validate } from "@/lib/base/validate";
import { questionSchema } from "@/lib/search/ask-schema";
import { compareGrounds } from "@/lib/search/curated/compare-grounds";
import { groundsIn, inForceOn } from "@/lib/search/curated/grounds-in";
import { joinOrigin } from "@/lib/search/load-origins";
import { searchPassages } from "@/lib/search/search-passages";
import type { SupportingClause } from "./curated";

const MOST_FOUND = 6;

/**
 * Searches all the wording in force that staff can read, for clauses that a curated answer could rest on. Such a clause
 * is called a ground.
 */
export async function findSupportingClauses(member: Member, words: unknown): Promise<SupportingClause[]> {
  requireRole(member, "editor");
  const query = validate(z.object({ question: questionSchema }), { question: words });
  const { passages } = await searchPassages(await readerFor(member, { reader: { staff: true } }), query, {
    curated: false,
  });
  const ids = passages.flatMap(({ excerpts: [first] }) => first?.clause.id ?? []);
  return inWorkspace(member, (tx) => describeSupportingClauses(tx, ids.slice(0, MOST_FOUND)));
}

const LONGEST_TEXT = 1500;
/** A heading or a lead-in is shown with up to this many of its child clauses. */
const CHILDREN_SHOWN = 12;

/**
 * Describes the clauses, in the order given. It leaves out those that cannot be grounds: deleted ones, and those of a
 * draft or a curated answer.
 */
export async function describeSupportingClauses(tx: Transaction, ids: string[]): Promise<SupportingClause[]> {
  return tx.execute<SupportingClause>(sql`
    select c.id, documents.id as "documentId", editions.id as "editionId", documents.title, c.label,
      left(concat_ws(E'\n', c.text, (
        select string_agg(text, E'\n' order by ordinal) from clauses
        where reading_id = c.reading_id and parent = c.ordinal
          and ordinal between c.ordinal and c.ordinal + ${CHILDREN_SHOWN})), ${LONGEST_TEXT}) as text
    from unnest(${arrayOf("uuid", [...new Set(ids)])}) with ordinality as given (id, place)
    cross join lateral (select * from clauses where id = given.id limit 1) c
    ${joinOrigin(sql`c.reading_id`)}
    where editions.publication <> 'draft' and not exists (select from curated_answers where id = documents.id)
    order by place`);
}

/** The most pairs of readings that one page load compares. The worker, or the next page load, compares the rest. */
const MOST_PAIRS = 10;

/** Compares the grounds with the wording in force today, where the worker has not yet done so. */
export function checkGrounds(scope: Scope, today: string): Promise<void> {
  return compareGrounds(scope, groundsIn(inForceOn(today)), MOST_PAIRS);
}

/**
 * A query with a row for each ground: `curated_id`, and `trouble`, which is the reason for a review or null if none is
 * needed.
 */
export function reviewReasons(today: string): SQL {
  return sql`
    select curated_id, case when fault in ('retired', 'deleted') then fault
      when fault is not null and not (select kept_for_earlier from curated_answers where id = curated_id) then fault end as trouble
    from (${groundsIn(inForceOn(today))}) g
    union all
    select id, 'untitled' from curated_answers c
    where not exists (select from curated_questions where curated_id = c.id and position = 0 offset 0)`;
}
