import { sql } from "drizzle-orm";
import { arrayOf, readInWorkspace } from "@/db/workspace-transaction";
import { keysAround } from "@/lib/clauses/find-mentions";
import type { Lead, Stretch } from "./follow-links";
import type { Wording } from "./load-wording";
import { type Resolved, resolveMentions, type StoredMention } from "./resolve-mentions";

const MOST_MENTIONS = 64;
const OPENING_CLAUSES = 4;

/**
 * The links between documents: from any of `found` to what amends it elsewhere, and from `leading` to the clauses that
 * they name elsewhere. They are made for each reader anew, from that reader's wording, and so never lead out of it.
 */
export async function followMentions<From extends Stretch>(
  wording: Wording,
  found: From[],
  leading: From[],
): Promise<Lead<From>[]> {
  if (wording.sources.size < 2) return [];
  const resolved = await resolveMentions(wording, await loadMentions(wording, found, leading));
  return resolved.flatMap((mention): Lead<From>[] => {
    const { readingId, ordinal, kind, text, targets } = mention;
    // What a customer's own document says of a clause goes before the clause, whatever its words.
    const overrides = kind === "amends" || wording.sources.get(readingId)?.addressed === "own";
    const withNewWording = /[:：]$/.test(text) ? [ordinal, ordinal + 1] : [ordinal];
    const incoming = found
      .filter((from) => overrides && isNamedBy(mention, from))
      .flatMap((from) => withNewWording.map((each) => ({ from, kind: "amends" as const, readingId, ordinal: each })));
    const outgoing = leading
      .filter((from) => from.readingId === readingId && from.excerpts.some(({ clause }) => clause.ordinal === ordinal))
      .flatMap((from) => targets.map((target) => ({ ...target, from, kind: "refers" as const })));
    return [...incoming, ...outgoing];
  });
}

function isNamedBy({ key, targets }: Resolved, { readingId, excerpts }: Stretch): boolean {
  return excerpts.some(
    ({ clause }) =>
      targets.some((target) => target.readingId === readingId && target.ordinal <= clause.ordinal) &&
      keysAround(clause).includes(key),
  );
}

function loadMentions({ reader, sources }: Wording, found: Stretch[], leading: Stretch[]): Promise<StoredMention[]> {
  const keys = new Set(found.flatMap(({ excerpts }) => excerpts.flatMap(({ clause }) => keysAround(clause))));
  const own = [...sources.values()].flatMap(({ readingId, addressed }) => (addressed === "own" ? readingId : []));
  const places = leading.flatMap(({ readingId, excerpts }) =>
    excerpts.map(({ clause }) => ({ reading: readingId, clause: clause.ordinal })),
  );
  const withKey = sql`key = any(${arrayOf("text", [...keys])})`;
  return readInWorkspace<StoredMention>(
    reader,
    sql`
    select m.reading_id as "readingId", source as ordinal, key, kind, document,
      (select text from clauses where reading_id = m.reading_id and ordinal = source) as text,
      (select name from readings where id = m.reading_id) as name,
      (select string_agg(left(text, 300), E'\n' order by ordinal) from clauses
       where reading_id = m.reading_id and ordinal < ${OPENING_CLAUSES}) as opening
    from (
      (select * from mentions where reading_id = any(${arrayOf("uuid", own)}) and ${withKey} limit ${MOST_MENTIONS})
      union
      (select * from mentions where kind = 'amends' and ${withKey}
         and reading_id = any((select ${arrayOf("uuid", [...sources.keys()])})::uuid[]) limit ${MOST_MENTIONS})
      union
      (select m.* from jsonb_to_recordset(${JSON.stringify(places)}::jsonb) as wanted (reading uuid, clause int)
       cross join lateral (select * from mentions where reading_id = reading and source = clause offset 0) m)
    ) m order by 1, 2`,
  );
}
