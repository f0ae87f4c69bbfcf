import type { Reader } from "@/lib/access/scopes";
import { config } from "@/lib/base/config";
import { log } from "@/lib/base/log";
import { loadLexicon } from "@/lib/models/load-lexicon";
import type { Embedder } from "@/lib/models/model";
import { inStage } from "@/lib/platform/telemetry/in-stage";
import { chooseMatches } from "./choose-matches";
import { matchCurated } from "./curated/match-curated";
import { putCuratedFirst } from "./curated/put-curated-first";
import { fuse, type Scored } from "./fuse";
import { gatherCandidates, type QuestionVectors } from "./gather-candidates";
import { loadWording, type Wording } from "./load-wording";
import { packPassages } from "./pack-passages";
import type { Query, Ranked, SearchResult, SearchTrace } from "./passage";
import { type Question, readQuestion } from "./read-question";
import { rerank } from "./rerank";
import { configuredModels, type SearchModels, type SearchOptions, type Stage } from "./search-options";

/** The passages of the reader's wording that bear on a question, best first, with the clauses that they link to. */
export async function searchPassages(
  reader: Reader,
  query: Query,
  { models = configuredModels, without = [], curated = true }: SearchOptions = {},
): Promise<SearchResult> {
  const stages = { keyword: [], vector: [], fused: [], reranked: [] };
  const trace: SearchTrace = { embedder: null, reranker: null, documentsInScope: 0, stages, milliseconds: {} };
  const timed = stopwatch(trace.milliseconds);

  const wording = await timed("scope", () => loadWording(reader));
  if (!wording) return { passages: [], question: query.question, trace };
  if (!curated || !wording.curated.length) return searchDocuments(wording, query, { models, without }, trace);

  const match = await timed("curated", async () =>
    matchCurated(wording, query.standalone ?? query.question, {
      embedder: await models.embedder(wording.embedder).catch(goOnWithout),
      reranker: await models.reranker().catch(goOnWithout),
    }),
  );
  const rest = match.rest === null ? query : { question: match.rest, history: query.history };
  const found = await putCuratedFirst(reader, match, await searchDocuments(wording, rest, { models, without }, trace));
  const isSetAside = match.rest !== null && !found.passages[0]?.curated;
  return isSetAside ? searchDocuments(wording, query, { models, without }, trace) : found;
}

async function searchDocuments(
  wording: Wording,
  query: Query,
  { models, without }: { models: SearchModels; without: readonly Stage[] },
  trace: SearchTrace,
): Promise<SearchResult> {
  trace.documentsInScope = wording.sources.size + wording.curated.length;
  if (!wording.sources.size) return { passages: [], question: query.question, trace };
  const timed = stopwatch(trace.milliseconds);
  const lexicon = await loadLexicon(config().FINEPRINT_EMBEDDER).catch(goOnWithout);
  const question = await timed("keywords", () => readQuestion(wording, query, lexicon, without));
  const embedder = without.includes("vectors") ? null : await models.embedder(wording.embedder).catch(goOnWithout);
  const vectors = embedder && (await timed("embed", () => embedQuestion(embedder, question).catch(goOnWithout)));
  const { candidates, keyword, vector } = await timed("candidates", () =>
    gatherCandidates(wording, question, vectors, without),
  );
  const fused = await timed("fuse", async () => fuse(question, candidates, without));
  const reranker = without.includes("rerank") ? null : await models.reranker().catch(goOnWithout);
  const reranked = reranker && (await timed("rerank", () => rerank(question, fused, reranker).catch(goOnWithout)));
  const passages = await timed("pack", () =>
    packPassages(wording, question, chooseMatches(question, reranked ?? fused, without), without),
  );

  trace.embedder = vectors && wording.embedder;
  trace.reranker = reranked && reranker.name;
  trace.stages = { keyword, vector, fused: fused.map(ranked), reranked: (reranked ?? fused).map(ranked) };
  return { passages, question: question.text, trace };
}

async function embedQuestion(embedder: Embedder, { text, topic, parts }: Question): Promise<QuestionVectors | null> {
  const [question, ...rest] = await embedder.embed(
    [text, ...[...parts, ...(topic ? [topic] : [])].map((probe) => probe.text)],
    "query",
  );
  return question ? { question, parts: rest.slice(0, parts.length), topic: rest[parts.length] ?? null } : null;
}

/** A model that is down makes search worse, and must not stop it. */
function goOnWithout(error: unknown): null {
  log.warn({ err: error }, "Search goes on without a model");
  return null;
}

function ranked({ source, passage, scores }: Scored): Ranked {
  return { readingId: source.readingId, passage, score: Math.round(scores.final * 1000) / 1000 };
}

function stopwatch(
  times: Record<string, number>,
): <Result>(step: string, work: () => Promise<Result>) => Promise<Result> {
  return async (step, work) => {
    const start = performance.now();
    const result = await inStage(`search.${step}`, work);
    times[step] = Math.round((performance.now() - start) * 10) / 10;
    return result;
  };
}
