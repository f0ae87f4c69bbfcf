import { sql } from "drizzle-orm";
import { arrayOf, readInWorkspace } from "@/db/workspace-transaction";
import type { Wording } from "./load-wording";
import { decodePostings, type Posting } from "./postings";

/** How far to read each term: through how many of the reader's documents, and until it has been found in how many. */
export type Depth = { among: number; found: number };

export type TermPostings = {
  byReading: Map<string, Posting[]>;
  /** How many of the reader's passages hold the term: counted, or estimated from the part that was read. */
  frequency: number;
  /** The last reading that was looked at, when that was not the last of all. */
  readUpTo: string | null;
};

type Row = { term: string; reading_id: string; entries: Buffer };

/**
 * Reads each term to a fixed depth, so that the cost does not grow with the library. Ids are random, so the readings up
 * to any one id are a fair sample, from which a common term's frequency is estimated. A rare term is read whole.
 */
export async function fetchPostings(
  wording: Wording,
  terms: string[],
  depth: Depth,
): Promise<Map<string, TermPostings>> {
  const ids = [...wording.sources.keys()].slice(0, depth.among);
  const lastId = ids.length < wording.sources.size ? (ids.at(-1) ?? null) : null;
  const found = new Map(
    terms.map((term): [string, TermPostings] => [term, { byReading: new Map(), frequency: 0, readUpTo: lastId }]),
  );
  for (const { term, reading_id, entries } of found.size
    ? await readRows(wording, [...found.keys()], ids, depth.found)
    : []) {
    const postings = found.get(term);
    if (!postings) continue;
    const decoded = decodePostings(entries);
    postings.byReading.set(reading_id, decoded);
    postings.frequency += decoded.length;
    if (postings.byReading.size === depth.found)
      postings.readUpTo = [...postings.byReading.keys()].sort().at(-1) ?? null;
  }
  for (const postings of found.values()) {
    const last = postings.readUpTo && wording.sources.get(postings.readUpTo);
    if (last) postings.frequency *= wording.passageCount / (last.firstPassage + last.passageCount || 1);
  }
  return found;
}

function readRows(wording: Wording, terms: string[], readingIds: string[], limit: number): Promise<Row[]> {
  const ofTerm = sql`generation = ${wording.generation} and term = wanted.term`;
  return readInWorkspace<Row>(
    wording.reader,
    sql`
      select wanted.term, reading_id, entries
      from (
        -- Most of a misspelt word's variants are no words, and this drops them before the long list of ids is looked at.
        select term from unnest(${arrayOf("text", terms)}) as wanted (term)
        where (select true from postings where ${ofTerm} order by reading_id limit 1) offset 0) wanted
      cross join lateral (
        select reading_id, entries from postings
        where ${ofTerm} and reading_id = any((select ${arrayOf("uuid", readingIds)})::uuid[])
        order by reading_id limit ${limit}) found`,
  );
}
