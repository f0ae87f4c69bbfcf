import type { StoredSentence } from "@/db/schema/answers";
import type { Reader } from "@/lib/access/scopes";
import type { Passage, Query } from "@/lib/search/passage";
import type { Answer, AnswerEvent } from "./answer";
import { type Composed, sayOnly } from "./compose-answer";
import type { AnswerModels } from "./models";
import { type Notes, noteTime, startNotes } from "./record/answer-record";
import { type Manner, type Response, respond } from "./respond";

export type TrialOptions = Manner & {
  /** For a caller that must name the answer before it exists. */
  id?: string;
  /** Said in place of an answer, with no search, as when the assistant is paused. The outcome is `not_found`. */
  instead?: string;
  /** Hears each event as it happens. Nothing waits for it, so a lost connection cannot lose the answer. */
  send?: (event: AnswerEvent) => void;
};

/** An answer with all that went into it. `query` is what was searched for, and `passages` what it was made from. */
export type Trial = { answer: Answer; sentences: StoredSentence[]; notes: Notes; query: Query; passages: Passage[] };

/** Makes the answer that the reader would get, and stores nothing. */
export async function tryQuestion(
  reader: Reader,
  query: Query,
  models: AnswerModels,
  { id = crypto.randomUUID(), instead, send, ...manner }: TrialOptions = {},
): Promise<Trial> {
  const notes = startNotes(reader, query.history?.length ?? 0);
  const events = instead ? sayOnly(instead, "not_found") : respond(reader, query, models, notes, manner);
  let next = await events.next();
  for (; !next.done; next = await events.next()) {
    if (next.value.type === "sentence") noteTime(notes, "firstSentence");
    send?.(next.value);
  }
  noteTime(notes, "finished");

  const { outcome, mode, replies, transcript, ...searched }: Composed & Partial<Response> = next.value;
  return {
    answer: transcript.toAnswer({ id, outcome, mode, replies }),
    sentences: transcript.sentences,
    notes,
    query: searched.query ?? query,
    passages: searched.passages ?? [],
  };
}
