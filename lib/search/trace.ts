import { inStage } from "@/lib/platform/telemetry/in-stage";
import type { Wording } from "./load-wording";
import type { SearchResult } from "./passage";

type Timed = <Result>(step: string, work: () => Promise<Result>) => Promise<Result>;

/** Gives a function that runs a step of search, and writes its milliseconds into `times`. */
export function stopwatch(times: Record<string, number>): Timed {
  return async (step, work) => {
    const start = performance.now();
    const result = await inStage(`search.${step}`, work);
    times[step] = Math.round((performance.now() - start) * 10) / 10;
    return result;
  };
}

/** The result for a reader who has no document to search, but perhaps curated answers. */
export function nothingFound(question: string, wording: Wording | null): SearchResult {
  const stages = { keyword: [], vector: [], fused: [], reranked: [] };
  const documentsInScope = wording?.curated.length ?? 0;
  const trace = { embedder: null, reranker: null, documentsInScope, stages, milliseconds: {} };
  return { passages: [], edges: [], question, trace };
}
