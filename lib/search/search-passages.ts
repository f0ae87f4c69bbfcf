import type { Reader } from "@/lib/access/scopes";
import { config } from "@/lib/base/config";
import { loadLexicon } from "@/lib/models/load-lexicon";
import { inStage } from "@/lib/platform/telemetry/in-stage";
import { matchCurated } from "./curated/match-curated";
import { putCuratedFirst } from "./curated/put-curated-first";
import { type ContextBudget, packPassages, QUOTING_BUDGET } from "./expand/pack-passages";
import { loadWording, type SearchWording } from "./load-wording";
import type { Query, QueryAnalysis, RankedPassage, SearchResult, SearchTrace } from "./passage";
import { carryTopic } from "./query/carry-topic";
import { embedQuestion } from "./query/embed-query";
import { type ParsedQuery, parseQuery } from "./query/parse-query";
import { type FusedCandidate, fuse } from "./rank/fuse";
import { chooseMatches, type Match, placeOfMatch, rerank, scoreWithReranker } from "./rank/rerank";
import { retrieveCandidates } from "./retrieve/retrieve-candidates";
import { configuredModels, type SearchModels, skipFailedModel } from "./search-models";

export type SearchOptions = {
  models?: SearchModels;
  /** False leaves curated answers out. */
  curated?: boolean;
  /** How many characters of the surrounding section to add for each of the best two matches. */
  around?: number;
};

export type Ranking = { question: ParsedQuery; matches: Match[]; trace: SearchTrace };

/**
 * Finds the passages of the reader's wording that bear on a question, best first, with the clauses that they link to.
 *
 * The steps have a folder each: curated/ matches curated answers; query/, retrieve/ and rank/ make a ranking
 * (`rankPassages`); and expand/ adds linked clauses and sections within a budget.
 */
export async function searchPassages(reader: Reader, query: Query, options: SearchOptions = {}): Promise<SearchResult> {
  const { models = configuredModels, curated = true, around } = options;
  const times = {};
  const timed = stopwatch(times);
  const searchFor = async (wording: SearchWording | null, asked: Query): Promise<SearchResult> => {
    if (!wording?.readings.size) return nothingFound(asked.question, wording);
    const ranking = await rankPassages(wording, asked, models);
    const packed = await timed("pack", () => packPassages(wording, ranking, budgetFor(ranking, around)));
    const trace = { ...ranking.trace, milliseconds: { ...ranking.trace.milliseconds, ...times } };
    return { ...packed, question: ranking.question.text, analysis: analyseQuery(ranking), trace };
  };

  const wording = await timed("scope", () => loadWording(reader));
  if (!curated || !wording?.curated.length) return searchFor(wording, query);
  const match = await timed("curated", async () =>
    matchCurated(wording, query.question, {
      embedder: await models.embedder(wording.embedder).catch(skipFailedModel),
      reranker: await models.reranker().catch(skipFailedModel),
    }),
  );
  const rest = { ...query, question: match.rest ?? query.question };
  const found = await putCuratedFirst(reader, match, await searchFor(wording, rest));
  const isSetAside = match.rest !== null && !found.passages[0]?.curated;
  return isSetAside ? searchFor(wording, query) : found;
}

/**
 * Ranks the wording's passages for one query: parse and embed the query, retrieve candidates, fuse their signals,
 * rerank.
 */
export async function rankPassages(
  wording: SearchWording,
  query: Query,
  models: SearchModels = configuredModels,
): Promise<Ranking> {
  const milliseconds = {};
  const timed = stopwatch(milliseconds);
  const lexicon = await loadLexicon(config().FINEPRINT_EMBEDDER).catch(skipFailedModel);
  const pinned = query.history?.length ? await models.pinned().catch(skipFailedModel) : null;
  const topic = await timed("topic", () => carryTopic(query, pinned).catch(skipFailedModel));
  const embedder = await models.embedder(wording.embedder).catch(skipFailedModel);
  const embed = async (text: string) => embedder && embedQuestion(embedder, text, topic?.text).catch(skipFailedModel);
  // Parsing seldom changes the question's text, so embedding starts at once and is repeated only if it does.
  const asGiven = embed(query.question);
  const question = await timed("keywords", () => parseQuery(wording, query, topic, lexicon));
  const vectors = await timed("embed", () => (question.text === query.question ? asGiven : embed(question.text)));
  const { candidates, keyword, vector } = await timed("candidates", () =>
    retrieveCandidates(wording, question, vectors),
  );
  const fused = await timed("fuse", async () => fuse(question, candidates, vectors?.card ?? null));
  const reranker = await models.reranker().catch(skipFailedModel);
  const read =
    reranker && (await timed("rerank", () => scoreWithReranker(question, fused, reranker).catch(skipFailedModel)));
  const reranked = rerank(fused, read ?? new Map());
  const trace = {
    embedder: vectors && wording.embedder,
    reranker: read && reranker.name,
    documentsInScope: wording.readings.size + wording.curated.length,
    stages: { keyword, vector, fused: fused.map(toTraceEntry), reranked: reranked.map(toTraceEntry) },
    milliseconds,
  };
  return { question, matches: chooseMatches(reranked), trace };
}

function budgetFor({ matches }: Ranking, room = 0): ContextBudget {
  const anchors = (room ? matches.slice(0, 2) : []).map((match) => ({ ...placeOfMatch(match), room }));
  return { ...QUOTING_BUDGET, anchors, ceilings: { ...QUOTING_BUDGET.ceilings, sections: Number.POSITIVE_INFINITY } };
}

function analyseQuery({ question: { text, words, index, topic }, matches }: Ranking): QueryAnalysis {
  const scores = matches.map(({ scores }) => scores.final).sort((a, b) => b - a);
  const isFollowUp = topic !== null && topic.share >= 0.5;
  return {
    standalone: isFollowUp ? `${topic.latest} ${text}`.trim() : text,
    isFollowUp,
    lacking: words.filter((word) => !index.matches(word).frequency),
    peak: (scores[0] ?? 0) - (scores[scores.length >> 1] ?? 0),
  };
}

export function toTraceEntry({ reading, passage, scores }: FusedCandidate): RankedPassage {
  return { readingId: reading.readingId, passage, score: Math.round(scores.final * 1000) / 1000 };
}

type Timed = <Result>(step: string, work: () => Promise<Result>) => Promise<Result>;

/** Returns a function that runs a step of search in a telemetry span, and records its milliseconds in `times`. */
export function stopwatch(times: Record<string, number>): Timed {
  return async (step, work) => {
    const start = performance.now();
    const result = await inStage(`search.${step}`, work);
    times[step] = Math.round((performance.now() - start) * 10) / 10;
    return result;
  };
}

/** The empty result, for a reader with no document to search. They may still have curated answers. */
export function nothingFound(question: string, wording: SearchWording | null): SearchResult {
  const stages = { keyword: [], vector: [], fused: [], reranked: [] };
  const documentsInScope = wording?.curated.length ?? 0;
  const trace = { embedder: null, reranker: null, documentsInScope, stages, milliseconds: {} };
  return { passages: [], edges: [], question, trace };
}
