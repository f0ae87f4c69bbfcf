import type { LanguageModel } from "ai";
import { config } from "@/lib/base/config";
import { loadGenerator } from "@/lib/models/load-generator";

export type Generator = { name: string; model: LanguageModel; timeoutMs: number };

/** With no generator, answers are quoted. */
export type AnswerModels = { generator: Generator | null };

/** With `spendTokens` off, no hosted generator is used, for writing or for judging. */
export async function loadAnswerModels({ spendTokens = true } = {}): Promise<AnswerModels> {
  const generator = spendTokens ? loadGenerator() : null;
  return { generator: generator && { ...generator, timeoutMs: config().FINEPRINT_CHAT_TIMEOUT_SECONDS * 1000 } };
}
