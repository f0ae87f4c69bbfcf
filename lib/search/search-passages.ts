import type { Reader } from "@/lib/access/scopes";
import { matchCurated } from "./curated/match-curated";
import { putCuratedFirst } from "./curated/put-curated-first";
import { loadWording, type Wording } from "./load-wording";
import { NARROW, packPassages } from "./pack-passages";
import type { Query, SearchResult } from "./passage";
import { goOnWithout, rankPassages } from "./rank-passages";
import { configuredModels, type SearchOptions } from "./search-options";
import { nothingFound, stopwatch } from "./trace";

/** The passages of the reader's wording that bear on a question, best first, with the clauses that they link to. */
export async function searchPassages(reader: Reader, query: Query, options: SearchOptions = {}): Promise<SearchResult> {
  const { models = configuredModels, curated = true, without } = options;
  const times = {};
  const timed = stopwatch(times);
  const searchFor = async (wording: Wording | null, asked: Query): Promise<SearchResult> => {
    if (!wording?.sources.size) return nothingFound(asked.question, wording);
    const ranking = await rankPassages(wording, asked, options);
    const packed = await timed("pack", () => packPassages(wording, ranking, NARROW, without));
    const trace = { ...ranking.trace, milliseconds: { ...ranking.trace.milliseconds, ...times } };
    return { ...packed, question: ranking.question.text, trace };
  };

  const wording = await timed("scope", () => loadWording(reader));
  if (!curated || !wording?.curated.length) return searchFor(wording, query);
  const match = await timed("curated", async () =>
    matchCurated(wording, query.question, {
      embedder: await models.embedder(wording.embedder).catch(goOnWithout),
      reranker: await models.reranker().catch(goOnWithout),
    }),
  );
  const rest = { question: match.rest ?? query.question, history: query.history };
  const found = await putCuratedFirst(reader, match, await searchFor(wording, rest));
  const isSetAside = match.rest !== null && !found.passages[0]?.curated;
  return isSetAside ? searchFor(wording, query) : found;
}
