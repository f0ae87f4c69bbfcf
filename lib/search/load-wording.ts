import { sql } from "drizzle-orm";
import { readInWorkspace } from "@/db/workspace-transaction";
import { applicableWording } from "@/lib/access/predicate";
import type { Reader } from "@/lib/access/scopes";

export type ScopedReading = {
  readingId: string;
  addressed: "own" | "theirs" | null;
  language: string | null;
  passageCount: number;
  termCount: number;
  /** The offset of this reading's first passage, when all the reader's passages are numbered consecutively. */
  firstPassage: number;
};

/** Everything that one reader's search may touch. Every later step is limited to these readings. */
export type SearchWording = {
  reader: Reader;
  generation: number;
  embedder: string;
  synonyms: string[][];
  /** The readings to search, keyed and sorted by id. */
  readings: Map<string, ScopedReading>;
  /**
   * The readings of curated answers. They are kept out of `readings`, so that they match only their own questions and
   * skew no statistics.
   */
  curated: string[];
  passageCount: number;
  /** The mean length of a passage in terms, for BM25. */
  averageLength: number;
  /** Sorted by number of passages, highest first. */
  languages: string[];
};

type Row = {
  number: number;
  embedder: string;
  synonyms: string[][];
  curated: (string | null)[] | null;
  readings: [string, ScopedReading["addressed"], string | null, number, number][] | null;
};

/**
 * Null when no wording applies. It is one statement, so that the generation and its readings come from one snapshot.
 */
export async function loadWording(reader: Reader): Promise<SearchWording | null> {
  const [row] = await readInWorkspace<Row>(
    reader,
    sql`
      select g.number, g.embedder, (select synonyms from workspaces) as synonyms, (
        select json_agg(json_build_array(w.reading_id, w.addressed, i.language, i.passage_count, i.term_count) order by w.reading_id)
        from (${applicableWording(reader)}) w
        cross join lateral (select * from indexed_readings where reading_id = w.reading_id and generation = g.number limit 1) i
      ) as readings, (
        select json_agg(e.reading_id) from curated_answers c
        cross join lateral (select reading_id from editions where document_id = c.id offset 0) e
      ) as curated
      from generations g where state = 'active'`,
  );
  if (!row?.readings) return null;
  let passagesBefore = 0;
  const curated = new Set(row.curated);
  const ordinary = row.readings.filter(([readingId]) => !curated.has(readingId));
  const readings = ordinary.map(([readingId, addressed, language, passageCount, termCount]): ScopedReading => {
    passagesBefore += passageCount;
    return { readingId, addressed, language, passageCount, termCount, firstPassage: passagesBefore - passageCount };
  });
  const byLanguage = new Map<string, number>();
  for (const { language, passageCount } of readings)
    byLanguage.set(language ?? "en", (byLanguage.get(language ?? "en") ?? 0) + passageCount);
  const total = (count: "passageCount" | "termCount"): number =>
    readings.reduce((sum, reading) => sum + reading[count], 0);
  return {
    reader,
    generation: row.number,
    embedder: row.embedder,
    synonyms: row.synonyms,
    readings: new Map(readings.map((reading) => [reading.readingId, reading])),
    curated: row.readings.flatMap(([readingId]) => (curated.has(readingId) ? readingId : [])),
    passageCount: total("passageCount"),
    averageLength: total("termCount") / total("passageCount") || 1,
    languages: [...byLanguage].sort((a, b) => b[1] - a[1]).map(([language]) => language),
  };
}

/** The readings of documents whose audience names this customer, such as their schedule. */
export function ownReadings({ readings }: SearchWording): ScopedReading[] {
  return [...readings.values()].filter(({ addressed }) => addressed === "own");
}

/** At most `count` readings: those addressed to the customer or their group come first, and then the longest. */
export function mainReadings({ readings }: SearchWording, count: number): ScopedReading[] {
  return [...readings.values()]
    .sort((a, b) => Number(!a.addressed) - Number(!b.addressed) || b.passageCount - a.passageCount)
    .slice(0, count);
}

/** Converts numbers among all the reader's passages to a reading and an ordinal within it. */
export function locatePassages(
  wording: SearchWording,
  numbers: number[],
): { reading: ScopedReading; passage: number; number: number }[] {
  const readings = [...wording.readings.values()];
  return numbers.flatMap((number) => {
    const reading = readings.find((each) => containsPassage(each, number));
    return reading ? [{ reading, passage: number - reading.firstPassage, number }] : [];
  });
}

export function containsPassage(reading: ScopedReading, number: number): boolean {
  return number >= reading.firstPassage && number < reading.firstPassage + reading.passageCount;
}
