import { and, asc, eq, inArray, sql } from "drizzle-orm";
import { grounds } from "@/db/schema/insights";
import { clauses, links } from "@/db/schema/readings";
import { arrayOf, inWorkspace, type Scope, type Transaction } from "@/db/workspace-transaction";
import { groundStates } from "./ground-states";
import { type Outline, traceClauses } from "./trace-clauses";

/** A page waits for no more comparisons than this. The next page goes on with the rest. */
const MOST_PAIRS = 10;

type Pair = { before: string; after: string; clauseIds: string[] };
type Stored = Outline & { ids: string[] };

/** Compares the grounds with each reading that has newly come into force over them, once, and keeps the result. */
export async function checkGrounds(scope: Scope, today: string): Promise<void> {
  const pairs = await inWorkspace(scope, (tx) =>
    tx.execute<Pair>(sql`
      select reading_id as before, current_id as after, json_agg(distinct clause_id) as "clauseIds"
      from (${groundStates(today)}) g where is_unchecked group by 1, 2 limit ${MOST_PAIRS}`),
  );
  for (const pair of pairs) await checkPair(scope, pair);
}

async function checkPair(scope: Scope, pair: Pair): Promise<void> {
  const before = await inWorkspace(scope, (tx) => loadOutline(tx, pair.before));
  const after = await inWorkspace(scope, (tx) => loadOutline(tx, pair.after));
  const trace = traceClauses(before, after);
  const results = pair.clauseIds.map((id) => trace(before.ids.indexOf(id)));
  const fates = results.map(({ fate }) => fate);
  const successors = results.map(({ successor }) => after.ids[successor ?? -1] ?? "");
  await inWorkspace(scope, (tx) =>
    tx.execute(sql`
      update ${grounds} set compared_with = ${pair.after}, fate = found.fate, successor_id = nullif(successor, '')::uuid
      from unnest(${arrayOf("uuid", pair.clauseIds)}, ${arrayOf("text", fates)}, ${arrayOf("text", successors)})
        as found (id, fate, successor)
      where clause_id = found.id`),
  );
}

async function loadOutline(tx: Transaction, readingId: string): Promise<Stored> {
  const { id, parent, kind, label, heading, text, bodyStart, leadIn, stance } = clauses;
  const rows = await tx
    .select({ id, parent, kind, label, heading, text, bodyStart, leadIn, stance })
    .from(clauses)
    .where(eq(clauses.readingId, readingId))
    .orderBy(asc(clauses.ordinal));
  const limits = await tx
    .select({ source: links.source, target: links.target })
    .from(links)
    .where(and(eq(links.readingId, readingId), inArray(links.kind, ["amends", "excludes"])));
  return { clauses: rows, ids: rows.map((row) => row.id), limits };
}
