import type { TimedModel } from "./ask-generator";
import { serverGenerator } from "./judge/choose-judge";
import type { Judge } from "./judge/judge";
import { loadJudge } from "./judge/load-judge";
import { readServerTrial } from "./trial/server-trials";

/** A chat model that may understand and pick quotes. Its trial says whether it may also write. */
export type Generator = TimedModel & { mayWrite: boolean };

/** Answers are written only with both, since no sentence goes out unjudged. */
export type AnswerModels = { generator: Generator | null; judge: Judge | null };

/** With `spendTokens` off, no generator is used, for anything. */
export async function loadAnswerModels({ spendTokens = true } = {}): Promise<AnswerModels> {
  const model = spendTokens ? serverGenerator() : null;
  const [trial, judge] = await Promise.all([model && readServerTrial(model), loadJudge()]);
  return {
    generator: model && trial && trial.grade !== "unused" ? { ...model, mayWrite: trial.grade === "writes" } : null,
    judge: spendTokens || judge?.kind === "local" ? judge : null,
  };
}
