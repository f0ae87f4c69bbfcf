import type { Reader } from "@/lib/access/scopes";
import { inStage } from "@/lib/platform/telemetry/in-stage";
import type { Query } from "@/lib/search/passage";
import { reportConflict } from "@/lib/workspaces/todos/report-conflict";
import type { Answer } from "./answer";
import type { AnswerModels } from "./models";
import { recordAnswer } from "./record/save-answer";
import { type TrialOptions, tryQuestion } from "./try-question";

export type AnswerOptions = TrialOptions & { conversationId?: string };

/** Answers a question from the wording that applies to the reader, and saves the answer. */
export async function answerQuestion(
  reader: Reader,
  query: Query,
  models: AnswerModels,
  { conversationId, ...options }: AnswerOptions = {},
): Promise<Answer> {
  const { answer, sentences, notes } = await inStage("answer", () => tryQuestion(reader, query, models, options));
  await inStage("answer.record", () =>
    recordAnswer(reader, { question: query.question, conversationId, answer, sentences, notes }),
  );
  const { disagreement } = notes.record;
  if (disagreement) await reportConflict(reader, { clauseIds: disagreement });
  options.send?.({ type: "done", answer });
  return answer;
}
