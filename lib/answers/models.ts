import type { LanguageModel } from "ai";
import { config } from "@/lib/base/config";
import { loadGenerator } from "@/lib/models/load-generator";

export type Generator = { name: string; model: LanguageModel; timeoutMs: number };

/** With no generator, answers are quoted. */
export type AnswerModels = { generator: Generator | null };

export function loadAnswerModels(): AnswerModels {
  const generator = loadGenerator();
  return { generator: generator && { ...generator, timeoutMs: config().FINEPRINT_CHAT_TIMEOUT_SECONDS * 1000 } };
}
