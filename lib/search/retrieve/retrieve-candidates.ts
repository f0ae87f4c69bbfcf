import { sql } from "drizzle-orm";
import type { PassagePart } from "@/db/schema/search";
import { arrayOf, readInWorkspace } from "@/db/workspace-transaction";
import type { Clause } from "@/lib/clauses/clause";
import { locatePassages, ownReadings, type ScopedReading, type SearchWording } from "@/lib/search/load-wording";
import type { RankedPassage } from "@/lib/search/passage";
import { namedReadings } from "@/lib/search/query/match-titles";
import type { ParsedQuery } from "@/lib/search/query/parse-query";
import { languageRules } from "@/lib/search/text/languages";
import { contentWords, termOf } from "@/lib/search/text/terms";
import type { PassageScores } from "./keyword-index";
import { highestScore, scoreQuestion, topPassages } from "./score-keywords";
import { exactDistance, searchVectors } from "./search-vectors";

const BY_KEYWORDS = 60;
const BY_VECTOR = 40;
const BY_OWN_VECTOR = 8;
const MOST_OWN = 24;
/**
 * The weight of the conversation's topic in retrieval, for a certain follow-up. Ranking has its own weights for the
 * topic.
 */
const TOPIC_WEIGHT = 0.5;
const NAMED_BOOST = 2;

export type QuestionVectors = { question: Float32Array; topic: Float32Array | null };

export type Candidate = {
  reading: ScopedReading;
  passage: number;
  /** The passage's number among all the reader's passages. `passage` is its ordinal within its reading. */
  number: number;
  parts: PassagePart[];
  context: string;
  text: string;
  /** Of its first clause. */
  heading: string;
  /** The ordinal of the clause whose heading it is under. */
  section: number | null;
  /** Of its first clause. */
  place: Pick<Clause, "path" | "stance">;
  /** The terms of `text`, in order. */
  terms: string[];
  /** Cosine similarity to the question and to the topic. Null if the passage or the question has no vector. */
  cosines: { question: number; topic: number } | null;
};

type Retrieved = { candidates: Candidate[]; keyword: RankedPassage[]; vector: RankedPassage[] };

/** Retrieves the passages to rank: the best by keywords and by vector, and some from the customer's own documents. */
export async function retrieveCandidates(
  wording: SearchWording,
  question: ParsedQuery,
  vectors: QuestionVectors | null,
): Promise<Retrieved> {
  const byKeywords = topPassages(keywordScores(wording, question), BY_KEYWORDS);
  const own = ownReadings(wording);
  const [vector = [], ...more] = vectors ? await vectorRankings(wording, question, vectors, own) : [];

  const numberOf = ({ readingId, passage }: RankedPassage): number =>
    (wording.readings.get(readingId)?.firstPassage ?? 0) + passage;
  const opening = own
    .slice(0, MOST_OWN)
    .filter(({ passageCount }) => passageCount)
    .map(({ firstPassage }) => firstPassage);
  const numbers = [...byKeywords.map(([number]) => number), ...[...vector, ...more.flat()].map(numberOf), ...opening];
  const candidates = await loadCandidates(wording, [...new Set(numbers)], vectors);
  for (const { reading, passage, context, terms } of question.index.isPartlyRead() ? candidates : [])
    question.index.complete(reading, passage, [...termsIn(context, reading), ...terms]);

  const scores = new Map(byKeywords);
  const keyword = locatePassages(wording, [...scores.keys()]).map(({ reading, passage, number }) => ({
    readingId: reading.readingId,
    passage,
    score: scores.get(number) ?? 0,
  }));
  return { candidates, keyword, vector };
}

function keywordScores(wording: SearchWording, question: ParsedQuery): PassageScores {
  const { keywords, related, ofTopic } = scoreQuestion(question);
  const scores = new Map(keywords);
  const topicScale =
    (TOPIC_WEIGHT * (question.topic?.share ?? 0) * (highestScore(scores) || 1)) / (highestScore(ofTopic) || 1);
  for (const [more, scale] of [
    [related, 1],
    [ofTopic, topicScale],
  ] as const) {
    for (const [passage, score] of more) scores.set(passage, (scores.get(passage) ?? 0) + score * scale);
  }
  for (const { firstPassage, passageCount } of namedReadings(wording, question.naming)) {
    for (let at = firstPassage; at < firstPassage + passageCount; at++)
      if (scores.has(at)) scores.set(at, (scores.get(at) ?? 0) * NAMED_BOOST);
  }
  return scores;
}

/**
 * Documents that the question names, or that are addressed to the reader, get a vector search of their own, so that
 * similar documents cannot crowd them out.
 */
function vectorRankings(
  wording: SearchWording,
  question: ParsedQuery,
  vectors: QuestionVectors,
  own: ScopedReading[],
): Promise<RankedPassage[][]> {
  const topicWeight = TOPIC_WEIGHT * (question.topic?.share ?? 0);
  const blended = vectors.question.map((value, at) => value + topicWeight * (vectors.topic?.[at] ?? 0));
  const within = (readings: ScopedReading[], limit: number): Promise<RankedPassage[]>[] =>
    readings.length && readings.length < wording.readings.size
      ? [searchVectors(wording, blended, limit, readings)]
      : [];
  const theirs = [...wording.readings.values()].filter(({ addressed }) => addressed === "theirs");
  return Promise.all([
    searchVectors(wording, blended, BY_VECTOR),
    ...within(theirs, BY_VECTOR / 2),
    ...within(namedReadings(wording, question.naming), BY_VECTOR / 2),
    ...within(own, BY_OWN_VECTOR),
  ]);
}

export function termsIn(text: string, reading: ScopedReading): string[] {
  const language = languageRules(reading.language);
  return contentWords(text, language).map((word) => termOf(word, language));
}

type CandidateRow = Pick<Candidate, "parts" | "context" | "text" | "heading" | "section" | "place"> & {
  at: number;
  cosines: (number | null)[];
};

async function loadCandidates(
  wording: SearchWording,
  numbers: number[],
  vectors: QuestionVectors | null,
): Promise<Candidate[]> {
  const places = locatePassages(wording, numbers);
  const probes = vectors ? [vectors.question, vectors.topic] : [];
  const cosines = probes.map((probe) => (probe ? sql`-${exactDistance(probe)}` : sql`0`));
  const rows = await readInWorkspace<CandidateRow>(
    wording.reader,
    sql`
      select wanted.at::int - 1 as at, parts, context, p.text, c.heading, c.section, c.place,
        json_build_array(${sql.join(cosines, sql`, `)}) as cosines
      from unnest(${arrayOf(
        "uuid",
        places.map(({ reading }) => reading.readingId),
      )}, ${arrayOf(
        "int",
        places.map(({ passage }) => passage),
      )})
        with ordinality as wanted (reading, number, at)
      cross join lateral (
        -- Worked out here, because under row-level security a condition with a JSON operator cannot use an index.
        select parts, context, text, (parts -> 0 ->> 'clause')::int as first_clause
        from passages where reading_id = reading and ordinal = number limit 1) p
      cross join lateral (
        select coalesce(heading, path ->> -1, '') as heading, case when heading is null then parent else ordinal end as section,
          json_build_object('path', path, 'stance', stance) as place, excluded
        from clauses where reading_id = reading and ordinal = first_clause limit 1) c
      left join lateral (
        select embedding from vectors where reading_id = reading and generation = ${wording.generation} and passage = number limit 1) v on true
      where not (c.excluded and jsonb_array_length(parts) = 1)`,
  );
  return rows.flatMap(({ at, cosines: [question = null, topic], ...row }) => {
    const found = places[at];
    const cosines = question === null ? null : { question, topic: topic ?? 0 };
    return found ? [{ ...found, ...row, cosines, terms: termsIn(row.text, found.reading) }] : [];
  });
}
