import { type SQL, sql } from "drizzle-orm";
import { arrayOf, inWorkspace, readInWorkspace, type Transaction } from "@/db/workspace-transaction";
import { config } from "@/lib/base/config";
import { AppError } from "@/lib/base/errors";
import { EXACT_SCAN_LIMIT } from "@/lib/search/indexing/add-to-hnsw";
import { asStored, vectorText } from "@/lib/search/indexing/halfvec";
import type { ScopedReading, SearchWording } from "@/lib/search/load-wording";
import type { RankedPassage } from "@/lib/search/passage";
import { loadVectors, type ReadingVectors } from "./vector-cache";

/**
 * In passages times dimensions. Up to this, loading the vectors into the cache costs about as much as one scan in the
 * database.
 */
const MOST_IN_PROCESS = 2 ** 20;

const isEmbedded = (): boolean => !config().DATABASE_URL;

type Row = { reading_id: string; passage: number; distance: number };

/**
 * Finds the passages nearest to a vector, with their cosine similarities. Up to EXACT_SCAN_LIMIT passages are scanned
 * exactly, and more are searched by HNSW. With the embedded database, a small set is scanned in this process.
 */
export async function searchVectors(
  wording: SearchWording,
  vector: Float32Array,
  limit: number,
  among: ScopedReading[] = [...wording.readings.values()],
): Promise<RankedPassage[]> {
  const passages = among.reduce((sum, { passageCount }) => sum + passageCount, 0);
  const isExact = passages <= EXACT_SCAN_LIMIT;
  // A PostgreSQL server scans as fast as this process does, and far faster than it could send the vectors here.
  if (isExact && isEmbedded() && passages * vector.length <= MOST_IN_PROCESS)
    return scanVectors(await loadVectors(wording, among, vector.length), vector, limit);

  const readingIds = among.map(({ readingId }) => readingId);
  const ids = arrayOf("uuid", readingIds);
  const ofGeneration = sql`generation = ${wording.generation}`;
  const scan = (rows: SQL): SQL =>
    sql`(select reading_id, passage, ${exactDistance(vector)} as distance from ${rows} order by distance limit ${limit})`;

  async function searchGraph(tx: Transaction): Promise<Row[]> {
    // All workspaces and readers share the index, so an iterative scan continues until enough rows pass the filter.
    await tx.execute(sql`select set_config('hnsw.iterative_scan', 'relaxed_order', true), set_config('hnsw.ef_search', '100', true),
      set_config('hnsw.max_scan_tuples', '100000', true), set_config('hnsw.scan_mem_multiplier', '8', true)`);
    const size = sql.raw(String(vector.length));
    // Comparing ids as text makes this a hashed filter, so the planner has no btree to prefer over HNSW.
    const inScope = sql`reading_id::text = any(${arrayOf("text", readingIds)})`;
    return tx.execute<Row>(sql`
      (select reading_id, passage, embedding::halfvec(${size}) <#> (select ${vectorText(vector)}::halfvec) as distance from vectors
       where graphed and dimensions = ${size} and ${ofGeneration} and ${inScope} order by distance limit ${limit})
      union all ${scan(sql`vectors where not graphed and ${ofGeneration} and reading_id = any(${ids})`)}
      order by distance limit ${limit}`);
  }

  const ofReadings = sql`unnest(${ids}) as wanted (id), lateral (select * from vectors where reading_id = wanted.id and ${ofGeneration} offset 0) v`;
  const rows = await (isExact
    ? readInWorkspace<Row>(wording.reader, scan(ofReadings))
    : inWorkspace(wording.reader, searchGraph));
  return rows.map(({ reading_id, passage, distance }) => ({ readingId: reading_id, passage, score: -distance }));
}

/**
 * SQL: the negative inner product of a row's `embedding` and a vector. The halfvec operator converts both sides to
 * floats for every row. That is free on a server's processor, but the embedded database is twice as fast if the query
 * vector is converted once.
 */
export function exactDistance(vector: Float32Array): SQL {
  const type = sql.raw(isEmbedded() ? "vector" : "halfvec");
  return sql`(embedding::${type} <#> (select ${vectorText(vector)}::halfvec::${type}))`;
}

/** An exact nearest-neighbour scan by inner product, best first. */
function scanVectors(readings: ReadingVectors[], vector: Float32Array, limit: number): RankedPassage[] {
  const query = asStored(vector);
  const nearest: RankedPassage[] = [];
  for (const { readingId, passages, values } of readings) {
    if (values.length !== passages.length * query.length)
      throw new AppError("internal", "The question's vector and the index's differ in length.");
    passages.forEach((passage, row) => {
      const score = innerProduct(query, values, row * query.length);
      if (score <= (nearest[limit - 1]?.score ?? -Infinity)) return;
      nearest.splice(nearest.findLastIndex((other) => other.score >= score) + 1, 0, { readingId, passage, score });
      if (nearest.length > limit) nearest.pop();
    });
  }
  return nearest;
}

function innerProduct(query: Float32Array, values: Float32Array, start: number): number {
  let sum = 0;
  for (let at = 0; at < query.length; at++) sum += (query[at] ?? 0) * (values[start + at] ?? 0);
  return sum;
}
