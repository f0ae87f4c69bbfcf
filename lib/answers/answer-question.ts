import type { Reader } from "@/lib/access/scopes";
import type { Query } from "@/lib/search/passage";
import { reportConflict } from "@/lib/workspaces/todos/report-conflict";
import type { Answer, AnswerEvent } from "./answer";
import { noteTime, startNotes } from "./answer-record";
import { sayOnly } from "./compose-answer";
import type { AnswerModels } from "./models";
import { recordAnswer } from "./record-answer";
import { type Manner, respond } from "./respond";

export type AnswerOptions = Manner & {
  /** For a caller that must name the answer before it exists. */
  id?: string;
  conversationId?: string;
  /** Said in place of an answer, with no search, as when the assistant is paused. The outcome is `not_found`. */
  instead?: string;
  /** Hears each event as it happens. Nothing waits for it, so a lost connection cannot lose the answer. */
  send?: (event: AnswerEvent) => void;
};

/** Answers a question from the wording that applies to the reader, and saves the answer. */
export async function answerQuestion(
  reader: Reader,
  query: Query,
  models: AnswerModels,
  { id = crypto.randomUUID(), conversationId, instead, send, ...manner }: AnswerOptions = {},
): Promise<Answer> {
  const notes = startNotes(reader, query.history?.length ?? 0);
  const events = instead ? sayOnly(instead, "not_found") : respond(reader, query, models, notes, manner);
  let next = await events.next();
  for (; !next.done; next = await events.next()) {
    if (next.value.type === "sentence") noteTime(notes, "firstSentence");
    send?.(next.value);
  }
  noteTime(notes, "finished");

  const { outcome, mode, replies, transcript } = next.value;
  const answer = transcript.toAnswer({ id, outcome, mode, replies });
  const { question } = query;
  await recordAnswer(reader, { question, conversationId, answer, sentences: transcript.sentences, notes });
  const { disagreement } = notes.record;
  if (disagreement) await reportConflict(reader, { clauseIds: disagreement });
  send?.({ type: "done", answer });
  return answer;
}
