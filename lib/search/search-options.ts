import { config } from "@/lib/base/config";
import { loadEmbedder } from "@/lib/models/load-embedder";
import { loadReranker } from "@/lib/models/load-reranker";
import type { Embedder, Reranker } from "@/lib/models/model";

/** What a benchmark can leave out, one at a time, to see what each earns. */
export const STAGES = [
  "keywords",
  "vectors",
  "related-words",
  "typos",
  "synonyms",
  "phrases",
  "history",
  "named-document",
  "own-documents",
  "structure",
  "rerank",
  "neighbours",
  "short-first",
  "whole-clauses",
  "links",
] as const;

export type Stage = (typeof STAGES)[number];

export type SearchModels = {
  embedder(name: string): Promise<Embedder | null>;
  reranker(): Promise<Reranker | null>;
};

/** With `curated` off, curated answers are left out. */
export type SearchOptions = { models?: SearchModels; without?: readonly Stage[]; curated?: boolean };

export const configuredModels: SearchModels = {
  embedder: loadEmbedder,
  reranker: () => loadReranker(config().FINEPRINT_RERANKER),
};
