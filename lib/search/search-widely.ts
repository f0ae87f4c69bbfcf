import { groupBy, uniqueBy } from "@/lib/base/collections";
import type { ClausePosition } from "./expand/load-clauses";
import type { Anchor } from "./expand/open-sections";
import { type ContextBudget, packPassages } from "./expand/pack-passages";
import type { SearchWording } from "./load-wording";
import type { Query, SearchResult } from "./passage";
import { type Match, placeOfMatch } from "./rank/rerank";
import { configuredModels } from "./search-models";
import { nothingFound, type Ranking, rankPassages, stopwatch, toTraceEntry } from "./search-passages";

/** Reciprocal rank fusion: each ranking gives a match weight / (DAMPING + rank). */
const DAMPING = 2;
const WEIGHTS = { first: 1, other: 0.7, message: 0.6 };

/**
 * Characters of context around a top match, around one when whole sections are wanted, around a match in a customer's
 * own document, and around a named clause.
 */
const ROOM = { match: 2000, wholeMatch: 5000, own: 2500, named: 2500 };
const MOST_SECTIONS = 5;
const MOST_OWN = 2;

export type WideSearch = {
  /** The generator's queries, in the documents' own terms, the most important first. */
  searches: string[];
  /** The ranking for the customer's original message, over the same wording. */
  message: Ranking | null;
  /** Clauses to include whatever the searches find. Those outside the wording are ignored. */
  named: ClausePosition[];
  /** Whether whole sections are wanted, as for a list, a summary or a comparison. */
  whole: boolean;
};

/**
 * Ranks without the reranker and the pinned embedder. They add nothing to a generator's own queries, so neither is
 * loaded.
 */
export function rankForGenerator(wording: SearchWording, query: Query): Promise<Ranking> {
  return rankPassages(wording, query, { ...configuredModels, reranker: async () => null, pinned: async () => null });
}

/**
 * Multi-query search for a generator: the best matches of several queries, the sections around them, and all their
 * links.
 */
export async function searchWidely(wording: SearchWording | null, search: WideSearch): Promise<SearchResult> {
  const question = search.searches.join("\n");
  if (!wording?.readings.size) return nothingFound(question, wording);
  const rankings = await Promise.all(search.searches.map((each) => rankForGenerator(wording, { question: each })));
  const first = search.message ?? rankings[0];
  if (!first) return nothingFound(question, wording);
  const matches = mergeRankings([
    ...rankings.map((ranking, at) => ({ ...ranking, weight: at ? WEIGHTS.other : WEIGHTS.first })),
    ...(search.message ? [{ ...search.message, weight: WEIGHTS.message }] : []),
  ]);
  const budget: ContextBudget = {
    ceilings: { matches: search.whole ? 5000 : 9000, sections: 17_000, links: 20_000 },
    anchors: anchorsOf(wording, matches, rankings, search),
    kinds: ["excludes", "warns", "refers", "defines"],
    grown: MOST_SECTIONS,
  };
  const { trace } = rankings[0] ?? first;
  const packed = await stopwatch(trace.milliseconds)("pack", () =>
    packPassages(wording, { ...first, matches }, budget),
  );
  const merged = matches.slice(0, trace.stages.fused.length).map(toTraceEntry);
  return { ...packed, question, trace: { ...trace, stages: { ...trace.stages, fused: merged, reranked: merged } } };
}

function mergeRankings(rankings: (Ranking & { weight: number })[]): Match[] {
  const votes = rankings
    .flatMap(({ matches, weight }) => matches.map((match, at) => ({ match, worth: weight / (DAMPING + at) })))
    .sort((a, b) => b.worth - a.worth);
  return [...groupBy(votes, ({ match }) => match.number).values()]
    .flatMap((same) => {
      const final = same.reduce((sum, { worth }) => sum + worth, 0);
      return same.slice(0, 1).map(({ match }) => ({ ...match, scores: { ...match.scores, final } }));
    })
    .sort((a, b) => b.scores.final - a.scores.final);
}

/**
 * Chooses the sections to add. Each query's best match gets its section, so that both sides of a comparison are
 * present.
 */
function anchorsOf(
  wording: SearchWording,
  matches: Match[],
  rankings: Ranking[],
  { named, whole }: WideSearch,
): Anchor[] {
  const isOwn = ({ reading }: Match): boolean => reading.addressed === "own";
  const own = uniqueBy(matches.filter(isOwn), ({ reading }) => reading);
  const firsts = rankings.flatMap((ranking) => ranking.matches.slice(0, 1));
  const leading = uniqueBy([...matches.slice(0, 1), ...firsts, ...matches], ({ number }) => number);
  const best = leading.filter((match) => !isOwn(match));
  return [
    ...own.slice(0, MOST_OWN).map((match) => ({ ...placeOfMatch(match), room: ROOM.own })),
    ...named
      .filter(({ readingId }) => wording.readings.has(readingId))
      .map((place) => ({ ...place, room: ROOM.named })),
    ...best.slice(0, MOST_SECTIONS).map((match, at) => ({
      ...placeOfMatch(match),
      room: whole ? ROOM.wholeMatch : ROOM.match,
      outline: whole && at === 0,
    })),
  ];
}
