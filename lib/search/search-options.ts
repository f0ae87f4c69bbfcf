import { config } from "@/lib/base/config";
import { loadEmbedder } from "@/lib/models/load-embedder";
import { loadReranker } from "@/lib/models/load-reranker";
import { pinnedEmbedder } from "@/lib/models/locate-model";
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
  "short-first",
  "whole-clauses",
  "links",
] as const;

export type Stage = (typeof STAGES)[number];

export type SearchModels = {
  embedder(name: string): Promise<Embedder | null>;
  reranker(): Promise<Reranker | null>;
  /** The embedder that the fitted heads read a message with, whichever one the workspace searches with. */
  pinned(): Promise<Embedder | null>;
};

export type SearchOptions = {
  models?: SearchModels;
  without?: readonly Stage[];
  /** With this off, curated answers are left out. */
  curated?: boolean;
  /** How many characters of the sections around the best two matches follow the matches. */
  around?: number;
};

export const configuredModels: SearchModels = {
  embedder: loadEmbedder,
  reranker: () => loadReranker(config().FINEPRINT_RERANKER),
  pinned: () => loadEmbedder(pinnedEmbedder),
};
