import type { LanguageModel } from "ai";
import { config } from "@/lib/base/config";
import { log } from "@/lib/base/log";
import { loadGenerator } from "@/lib/models/load-generator";
import { loadReranker } from "@/lib/models/load-reranker";
import type { Reranker } from "@/lib/models/model";

export type Generator = { name: string; model: LanguageModel; timeoutMs: number };

/** With no generator, answers are quoted. With no reranker, sentences are chosen by their words. */
export type AnswerModels = { generator: Generator | null; reranker: Reranker | null };

export async function loadAnswerModels(): Promise<AnswerModels> {
  const { FINEPRINT_RERANKER, FINEPRINT_CHAT_TIMEOUT_SECONDS } = config();
  const generator = loadGenerator();
  return {
    generator: generator && { ...generator, timeoutMs: FINEPRINT_CHAT_TIMEOUT_SECONDS * 1000 },
    reranker: await loadReranker(FINEPRINT_RERANKER).catch((error: unknown) => {
      log.warn({ err: error }, "The reranker could not be loaded");
      return null;
    }),
  };
}
