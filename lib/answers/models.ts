import { config } from "@/lib/base/config";
import type { ChatModel } from "@/lib/models/connect-chat-model";
import { loadGenerator } from "@/lib/models/load-generator";
import type { Judge } from "./judge/judge";
import { loadJudge } from "./judge/load-judge";

export type Generator = ChatModel & { timeoutMs: number };

/** Answers are written only with both, since no sentence goes out unjudged. */
export type AnswerModels = { generator: Generator | null; judge: Judge | null };

/** With `spendTokens` off, no generator is used, for writing or for judging. */
export async function loadAnswerModels({ spendTokens = true } = {}): Promise<AnswerModels> {
  const generator = spendTokens ? loadGenerator() : null;
  const judge = await loadJudge();
  return {
    generator: generator && { ...generator, timeoutMs: config().FINEPRINT_CHAT_TIMEOUT_SECONDS * 1000 },
    judge: spendTokens || judge?.kind === "local" ? judge : null,
  };
}
