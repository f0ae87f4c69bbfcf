import { sql } from "drizzle-orm";
import { arrayOf, inWorkspace } from "@/db/workspace-transaction";
import type { Wording } from "./load-wording";
import { decodePostings, type Posting } from "./postings";

/** A term that stands in more documents than this is read only in part, which keeps the cost from growing with the library. */
export const READINGS_A_TERM = 256;

export type TermPostings = {
  byReading: Map<string, Posting[]>;
  /** How many of the reader's passages hold the term: counted, or for a partly read term estimated. */
  frequency: number;
  partial: boolean;
};

type Row = { term: string; reading_id: string; entries: Buffer };

function readRows(wording: Wording, terms: string[], readingIds: string[], limit: number): Promise<Row[]> {
  return inWorkspace(wording.reader, (tx) =>
    tx.execute<Row>(sql`
      select wanted.term, reading_id, entries from unnest(${arrayOf("text", terms)}) as wanted (term)
      cross join lateral (
        select reading_id, entries from postings
        where generation = ${wording.generation} and term = wanted.term and reading_id = any(${arrayOf("uuid", readingIds)})
        order by reading_id limit ${limit}) found`),
  );
}

/** Terms that no passage of the reader's holds are left out. */
export async function fetchPostings(
  wording: Wording,
  terms: string[],
  limit: number = READINGS_A_TERM,
): Promise<Map<string, TermPostings>> {
  const found = new Map<string, TermPostings>();
  if (!terms.length) return found;
  for (const { term, reading_id, entries } of await readRows(wording, terms, [...wording.sources.keys()], limit)) {
    const postings = found.get(term) ?? { byReading: new Map(), frequency: 0, partial: false };
    const decoded = decodePostings(entries);
    postings.byReading.set(reading_id, decoded);
    postings.frequency += decoded.length;
    found.set(term, postings);
  }
  for (const postings of found.values()) {
    postings.partial = postings.byReading.size === limit;
    if (postings.partial) postings.frequency /= shareRead(wording, [...postings.byReading.keys()].sort().at(-1) ?? "");
  }
  return found;
}

/** Ids are random, so the readings up to one id are a fair sample of them all. */
function shareRead(wording: Wording, lastId: string): number {
  let read = 0;
  for (const { readingId, passageCount } of wording.sources.values()) {
    if (readingId > lastId) break;
    read += passageCount;
  }
  return read / wording.passageCount;
}

/** Reads the partly read terms in the documents that look most promising, so that their passages are scored in full. */
export async function completePostings(
  wording: Wording,
  found: Map<string, TermPostings>,
  readingIds: string[],
): Promise<void> {
  const terms = [...found].filter(([, postings]) => postings.partial).map(([term]) => term);
  if (!terms.length || !readingIds.length) return;
  for (const { term, reading_id, entries } of await readRows(wording, terms, readingIds, readingIds.length)) {
    found.get(term)?.byReading.set(reading_id, decodePostings(entries));
  }
}
