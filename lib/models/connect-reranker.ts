import { z } from "zod";
import { config } from "@/lib/base/config";
import { AppError } from "@/lib/base/errors";
import { withDeadline } from "@/lib/base/start-deadline";
import { hostedFailure } from "./hosted-failure";
import type { Reranker } from "./model";

const replySchema = z.object({ results: z.array(z.object({ index: z.int(), relevance_score: z.number() })) });
const settings = "the model's name, FINEPRINT_RERANK_URL and FINEPRINT_RERANK_KEY";
const timeoutMs = 10_000;

/** A reranker behind the /rerank protocol that Cohere, Jina, vLLM and llama.cpp share. */
export function connectReranker(name: string, modelId: string): Reranker {
  // Most servers give probabilities and llama.cpp gives log-odds. One score outside 0 to 1 settles which this is.
  let givesLogOdds = false;
  return {
    name,
    score: async (query, texts) => {
      if (texts.length === 0) return [];
      const scores = await withDeadline(timeoutMs, (signal) => requestScores(name, modelId, query, texts, signal));
      givesLogOdds ||= scores.some((score) => score < 0 || score > 1);
      return givesLogOdds ? scores : scores.map(toLogOdds);
    },
  };
}

async function requestScores(
  name: string,
  model: string,
  query: string,
  documents: string[],
  signal: AbortSignal,
): Promise<number[]> {
  const { FINEPRINT_RERANK_URL: address, FINEPRINT_RERANK_KEY: key } = config();
  if (!address) throw new AppError("invalid_request", `The reranker ${name} needs FINEPRINT_RERANK_URL.`);
  const url = new URL(address);
  url.pathname = url.pathname.replace(/(\/rerank)?\/*$/, "/rerank");
  const response = await fetch(url, {
    method: "POST",
    headers: { "content-type": "application/json", ...(key ? { authorization: `Bearer ${key}` } : {}) },
    body: JSON.stringify({ model, query, documents, top_n: documents.length }),
    signal,
  }).catch((cause: unknown) => {
    throw hostedFailure(name, settings, cause);
  });
  const results = replySchema.safeParse(await response.json().catch(() => null)).data?.results;
  return documents.map((_, at) => {
    const result = results?.find(({ index }) => index === at);
    if (!response.ok || !result) throw hostedFailure(name, settings, undefined, response.status);
    return result.relevance_score;
  });
}

function toLogOdds(probability: number): number {
  const bounded = Math.min(Math.max(probability, 1e-7), 1 - 1e-7);
  return Math.log(bounded / (1 - bounded));
}
