import { sql } from "drizzle-orm";
import { arrayOf, readInWorkspace } from "@/db/workspace-transaction";
import { decodePostings, type Posting } from "@/lib/search/indexing/postings";
import { containsPassage, type ScopedReading, type SearchWording } from "@/lib/search/load-wording";
import { type LanguageRules, languageRules } from "@/lib/search/text/languages";
import { nameTerm, termOf } from "@/lib/search/text/terms";

/** BM25's k1 and b. Passages are short and of similar length, so both are below their usual values. */
const K1 = 1;
const B = 0.6;
const MOST_LANGUAGES = 4;
/** With fewer passages than this, the documents in focus are too small a sample for an IDF of their own. */
const FEWEST_IN_FOCUS = 50;
/**
 * A library up to this size has its postings read in full. That is cheap, and a sample would vary with the documents'
 * random ids.
 */
const SMALL = { documents: 1000, passages: 8000 };

/** Scores keyed by the passage's number among all the reader's passages. */
export type PassageScores = Map<number, number>;

type WordMatches = {
  /** The word's inverse document frequency (IDF) over the reader's passages. */
  weight: number;
  frequency: number;
  /** BM25's saturated term frequency in each passage, from 0 to 1. */
  passages: PassageScores;
};

/** The postings that one search has loaded so far. BM25's statistics come from the reader's wording alone. */
export class KeywordIndex {
  readonly languages: LanguageRules[];
  /** Incremented whenever the results of `matches` may have changed. */
  version = 0;
  private readonly wording: SearchWording;
  private readonly postings = new Map<string, TermPostings>();
  private readonly termsByWord = new Map<string, string[]>();
  private readonly matched = new Map<string, WordMatches>();
  private focus: ScopedReading[] = [];

  constructor(wording: SearchWording) {
    this.wording = wording;
    this.languages = [...new Set(wording.languages.map(languageRules))].slice(0, MOST_LANGUAGES);
  }

  /** A word's stem in each language of the reader's documents. */
  termsOf(word: string): string[] {
    const terms = this.termsByWord.get(word) ?? [...new Set(this.languages.map((language) => termOf(word, language)))];
    this.termsByWord.set(word, terms);
    return terms;
  }

  /**
   * Loads the postings of `words`, and for `names` the documents that have them in their title or file name. `depth`
   * applies only to a large library.
   */
  async read({ words, names = [] }: { words: string[]; names?: string[] }, depth: PostingsDepth): Promise<void> {
    const terms = [
      ...words.flatMap((word) => this.termsOf(word)),
      ...names.flatMap((word) => this.termsOf(word).map(nameTerm)),
    ];
    const { readings, passageCount } = this.wording;
    const isSmall = readings.size <= SMALL.documents && passageCount <= SMALL.passages;
    const fetched = await fetchPostings(
      this.wording,
      terms.filter((term) => !this.postings.has(term)),
      isSmall ? { among: readings.size, found: readings.size + 1 } : depth,
    );
    for (const [term, postings] of fetched) this.postings.set(term, postings);
    if (fetched.size) this.forget();
  }

  isPartlyRead(): boolean {
    return [...this.postings.values()].some(({ readUpTo }) => readUpTo !== null);
  }

  /** Adds a candidate's own terms to the postings that were cut off before they reached its document. */
  complete(reading: ScopedReading, passage: number, terms: string[]): void {
    for (const term of terms) {
      const postings = this.postings.get(term);
      if (!postings?.readUpTo || reading.readingId <= postings.readUpTo) continue;
      const known = postings.byReading.get(reading.readingId) ?? [];
      const same = known.find((posting) => posting.passage === passage);
      if (same) same.count++;
      else postings.byReading.set(reading.readingId, [...known, { passage, count: 1, length: terms.length }]);
      this.forget();
    }
  }

  /**
   * Caps each word's IDF at its IDF within these documents. "Router" is rare in a library but common in the router's
   * manual.
   */
  focusOn(readings: ScopedReading[]): void {
    this.focus = readings;
    if (readings.length) this.forget();
  }

  private forget(): void {
    this.matched.clear();
    this.version++;
  }

  matches(word: string): WordMatches {
    const known = this.matched.get(word);
    if (known) return known;
    const { passageCount, averageLength, readings } = this.wording;
    const found = this.termsOf(word).flatMap((term) => this.postings.get(term) ?? []);
    const passages: PassageScores = new Map();
    for (const [readingId, postings] of found.flatMap(({ byReading }) => [...byReading])) {
      const first = readings.get(readingId)?.firstPassage ?? 0;
      for (const { passage, count, length } of postings) {
        passages.set(first + passage, count / (count + K1 * (1 - B + (B * length) / averageLength)));
      }
    }
    const frequency = Math.min(passageCount, Math.max(passages.size, ...found.map((postings) => postings.frequency)));
    const isInFocus = (number: number): boolean => this.focus.some((reading) => containsPassage(reading, number));
    const inFocus = this.focus.length && [...passages.keys()].filter(isInFocus).length;
    const focusCount = this.focus.reduce((sum, reading) => sum + reading.passageCount, 0);
    const overall = inverseFrequency(frequency, passageCount);
    const weight =
      !inFocus || focusCount < FEWEST_IN_FOCUS ? overall : Math.min(overall, inverseFrequency(inFocus, focusCount));
    const matches = { weight, frequency, passages };
    this.matched.set(word, matches);
    return matches;
  }

  /** The documents that have the word in their title or file name. */
  named(word: string): ScopedReading[] {
    const ids = this.termsOf(word).flatMap((term) => [...(this.postings.get(nameTerm(term))?.byReading.keys() ?? [])]);
    return [...new Set(ids)].flatMap((id) => this.wording.readings.get(id) ?? []);
  }
}

export function inverseFrequency(frequency: number, passageCount: number): number {
  return Math.log(1 + (passageCount - frequency + 0.5) / (frequency + 0.5));
}

/**
 * Limits on reading a term's postings: search `among` this many documents, and stop once it is `found` in this many.
 */
export type PostingsDepth = { among: number; found: number };

export type TermPostings = {
  byReading: Map<string, Posting[]>;
  /**
   * The number of the reader's passages that contain the term. It is an estimate if the postings were only partly read.
   */
  frequency: number;
  /** The id of the last reading that was searched, or null if the postings were read in full. */
  readUpTo: string | null;
};

type Row = { term: string; reading_id: string; entries: Buffer };

/**
 * Reads each term's postings to a fixed depth, so that the cost does not grow with the library. A rare term is read in
 * full. Reading ids are random, so the readings up to any id are a fair sample from which to estimate a common term's
 * frequency.
 */
export async function fetchPostings(
  wording: SearchWording,
  terms: string[],
  depth: PostingsDepth,
): Promise<Map<string, TermPostings>> {
  const ids = [...wording.readings.keys()].slice(0, depth.among);
  const lastId = ids.length < wording.readings.size ? (ids.at(-1) ?? null) : null;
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
    const last = postings.readUpTo && wording.readings.get(postings.readUpTo);
    if (last) postings.frequency *= wording.passageCount / (last.firstPassage + last.passageCount || 1);
  }
  return found;
}

function readRows(wording: SearchWording, terms: string[], readingIds: string[], limit: number): Promise<Row[]> {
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
