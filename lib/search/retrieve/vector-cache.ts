import { sql } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { arrayOf, readInWorkspace } from "@/db/workspace-transaction";
import { singleton } from "@/lib/base/singleton";
import { decodeHalfvecs } from "@/lib/search/indexing/halfvec";
import type { ScopedReading, SearchWording } from "@/lib/search/load-wording";

const CACHE_BYTES = 32 * 2 ** 20;
/** The overhead of an entry's key, timer and objects, which exceeds the size of a short document's vectors. */
const ENTRY_BYTES = 1500;
/** The time to live since the last use. It ensures that an erased document's vectors leave memory too. */
const KEPT_MS = 10 * 60_000;

/** One reading's vectors, concatenated in the order of `passages`. */
export type ReadingVectors = { readingId: string; passages: number[]; values: Float32Array };

/** The cache holds promises, so that concurrent searches share one load. */
type VectorCache = LRUCache<string, Promise<ReadingVectors>>;

/**
 * Loads the vectors of some readings through an LRU cache. A stored vector never changes within its reading and
 * generation, so a fully embedded reading needs no invalidation. The cache plays no part in access control: it is asked
 * only for readings that the predicate returned.
 */
export function loadVectors(
  wording: SearchWording,
  readings: ScopedReading[],
  dimensions: number,
): Promise<ReadingVectors[]> {
  const cache = singleton<VectorCache>(
    "vector-cache",
    () => new LRUCache({ maxSize: CACHE_BYTES, ttl: KEPT_MS, updateAgeOnGet: true, ttlAutopurge: true }),
  );
  const keyOf = ({ readingId }: ScopedReading): string =>
    [wording.reader.workspaceId, wording.generation, wording.embedder, readingId].join(" ");
  const cached = readings.map((reading) => cache.get(keyOf(reading)));
  const missing = readings.filter((_, at) => !cached[at]);
  const loaded = readVectors(wording, missing);

  function remember(reading: ScopedReading): Promise<ReadingVectors> {
    const { readingId, passageCount } = reading;
    const loading = loaded.then(
      (found) => found.get(readingId) ?? { readingId, passages: [], values: new Float32Array() },
    );
    const drop = (): boolean => cache.delete(keyOf(reading));
    cache.set(keyOf(reading), loading, { size: ENTRY_BYTES + passageCount * (4 * dimensions + 8) });
    // A partly embedded reading is not kept: a document published while the embedder was down gets its vectors later.
    loading.then(({ passages }) => passages.length < passageCount && drop(), drop);
    return loading;
  }
  return Promise.all(readings.map((reading, at) => cached[at] ?? remember(reading)));
}

async function readVectors(wording: SearchWording, readings: ScopedReading[]): Promise<Map<string, ReadingVectors>> {
  if (!readings.length) return new Map();
  const ids = readings.map(({ readingId }) => readingId);
  const rows = await readInWorkspace<{ id: string; passages: number[]; bytes: Buffer }>(
    wording.reader,
    sql`
      select id, passages, bytes from unnest(${arrayOf("uuid", ids)}) as wanted (id)
      cross join lateral (
        select array_agg(passage) as passages, string_agg(halfvec_send(embedding), '') as bytes
        from vectors where reading_id = id and generation = ${wording.generation} having count(*) > 0) v`,
  );
  return new Map(
    rows.map(({ id, passages, bytes }) => [id, { readingId: id, passages, values: decodeHalfvecs(bytes) }]),
  );
}
