import { sql } from "drizzle-orm";
import { arrayOf, readInWorkspace } from "@/db/workspace-transaction";
import { editionsFor } from "@/lib/access/predicate";
import { keysOf, type Mention } from "@/lib/clauses/find-mentions";
import { followMentions } from "@/lib/search/expand/follow-mentions";
import { type ClausePosition, positionsTable } from "@/lib/search/expand/load-clauses";
import { ownReadings, type SearchWording } from "@/lib/search/load-wording";
import type { Excerpt } from "@/lib/search/passage";
import { compareGrounds } from "./compare-grounds";
import { groundsIn, IS_INTERNAL, inForceOn } from "./grounds-in";

type Row = PlacedGround & { isUnchecked: boolean; holds: boolean };

/**
 * The ids of the curated answers that rest on a clause which does not apply to the reader, has changed or is amended.
 */
export async function findOutdatedAnswers(wording: SearchWording, curatedIds: string[]): Promise<Set<string>> {
  if (!curatedIds.length) return new Set();
  const { reader, readings } = wording;
  const theirs = sql`
    select id, reading_id from editions
    where document_id = d.id and reading_id in (select unnest(${arrayOf("uuid", [...readings.keys()])}))
    union all select * from (${inForceOn(reader.day, editionsFor(reader))}) in_force where ${IS_INTERNAL}
    limit 1`;
  const grounds = sql`
    select g.* from unnest(${arrayOf("uuid", curatedIds)}) as given (id)
    cross join lateral (select * from (${groundsIn(theirs)}) g where curated_id = given.id offset 0) g`;
  const read = (): Promise<Row[]> =>
    readInWorkspace<Row>(
      reader,
      sql`select curated_id as "curatedId", current_id as "readingId", standing as ordinal, is_unchecked as "isUnchecked",
        fault is null and not is_unchecked as holds from (${grounds}) g`,
    );

  let rows = await read();
  if (rows.some(({ isUnchecked }) => isUnchecked)) {
    await compareGrounds(reader, grounds);
    rows = await read();
  }
  const outdated = new Set(rows.flatMap(({ curatedId, holds }) => (holds ? [] : curatedId)));
  const standing = rows.filter(({ curatedId, ordinal }) => !outdated.has(curatedId) && ordinal !== null);
  for (const { curatedId } of await findAmendments(wording, standing)) outdated.add(curatedId);
  return outdated;
}

/** A ground (a clause that a curated answer rests on) at its position in the reader's wording. */
export type PlacedGround = ClausePosition & { curatedId: string };

type Part = Excerpt["clause"] & { readingId: string; root: number };

/**
 * Finds the reader's other documents, such as an endorsement, that amend a ground or a clause under it. A document that
 * the same curated answer also rests on is ignored, because the answer's editor has taken it into account.
 */
export async function findAmendments(
  wording: SearchWording,
  grounds: PlacedGround[],
): Promise<{ curatedId: string; readingId: string }[]> {
  if (!grounds.length || wording.readings.size < 2) return [];
  const parts = await loadParts(wording, grounds);
  const stretches = grounds.map((ground) => ({
    ...ground,
    excerpts: parts
      .filter(({ readingId, root }) => readingId === ground.readingId && root === ground.ordinal)
      .map((clause) => ({ clause, start: 0, end: clause.text.length })),
  }));
  const pending = (parts.length ? await followMentions(wording, stretches, []) : []).filter(
    ({ from, readingId }) => !grounds.some((each) => each.curatedId === from.curatedId && each.readingId === readingId),
  );
  if (!pending.length) return [];
  const mentions = await readInWorkspace<ClausePosition & Pick<Mention, "key" | "kind">>(
    wording.reader,
    sql`
      select reading as "readingId", place as ordinal, m.key, m.kind from ${positionsTable(pending)}
      cross join lateral (select key, kind from mentions where reading_id = reading and source = place offset 0) m
      where exists (select from clauses where reading_id = reading and ordinal = place and not excluded offset 0)`,
  );
  // A customer's own document overrides a clause by naming it. Naming only the parent section, as schedules do, is no
  // amendment.
  const amends = ({ from, readingId, ordinal }: (typeof pending)[number]): boolean =>
    mentions
      .filter((mention) => mention.readingId === readingId && mention.ordinal === ordinal)
      .some(({ key, kind }) => kind === "amends" || from.excerpts.some(({ clause }) => keysOf(clause).includes(key)));
  return pending.filter(amends).map(({ from, readingId }) => ({ curatedId: from.curatedId, readingId }));
}

/** Loads each ground with its descendant clauses. Reads nothing when no document of the wording could amend them. */
function loadParts(wording: SearchWording, grounds: ClausePosition[]): Promise<Part[]> {
  const { reader, readings } = wording;
  const own = ownReadings(wording).map(({ readingId }) => readingId);
  return readInWorkspace<Part>(
    reader,
    sql`
      select place as root, c.* from ${positionsTable(grounds)}
      cross join lateral (
        select coalesce((select ordinal from clauses where reading_id = reading and ordinal > place
          and coalesce(parent < place, true) order by ordinal limit 1), 2147483647) as next offset 0) outside
      cross join lateral (
        select id, reading_id as "readingId", ordinal, kind, label, heading, path, text, body_start as "bodyStart",
          lead_in as "leadIn", stance, page, lines, cells
        from clauses where reading_id = reading and ordinal >= place and ordinal < outside.next offset 0) c
      where exists (select from mentions where reading_id = any(${arrayOf("uuid", own)})) or exists (select from mentions
        where kind = 'amends' and reading_id = any((select ${arrayOf("uuid", [...readings.keys()])})::uuid[]))`,
  );
}
