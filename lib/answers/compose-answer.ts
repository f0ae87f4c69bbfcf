import { optionalHeading } from "@/lib/clauses/optional-heading";
import type { Query } from "@/lib/search/passage";
import type { AnswerEvent, Mode, Outcome } from "./answer";
import type { Notes } from "./answer-record";
import type { Draft, Quote } from "./draft";
import { type Evidence, isOwn } from "./find-evidence";
import { isOffTopic } from "./is-off-topic";
import type { AnswerModels, Generator } from "./models";
import { chooseQuotes } from "./quoted/choose-quotes";
import { layOut } from "./quoted/lay-out";
import { quoteTheRest } from "./quoted/quote-the-rest";
import { Transcript } from "./transcript";
import { type Ending, writeAnswer } from "./written/write-answer";

export type Composed = { outcome: Outcome; mode: Mode; transcript: Transcript };

const NOT_FOUND = "I could not find this in the documents that apply to you.";

/** Writes the answer when there is a generator that can, and quotes it otherwise. */
export async function* composeAnswer(
  query: Query,
  evidence: Evidence,
  { generator }: AnswerModels,
  notes: Notes,
): AsyncGenerator<AnswerEvent, Composed> {
  const { question, passages, clauses } = evidence;
  if (isOffTopic(passages)) return yield* sayOnly(NOT_FOUND, "not_found", "quoted");

  let transcript = new Transcript(clauses);
  const ending = generator && (yield* sayWritten(transcript, query, evidence, generator, notes));
  if (ending === "silent") return yield* sayOnly(NOT_FOUND, "not_found", "written");
  if (ending !== "written") {
    notes.record.fallback = ending;
    if (transcript.sentences.length) yield { type: "restart" };
    transcript = new Transcript(clauses);
    yield { type: "stage", stage: "reading" };
    const isTheirs = (place: Quote[]): boolean => place.some(({ passage }) => isOwn(evidence, passage));
    // Their own schedule leads, since it can take away what the wording gives. Cover that they may not have comes last.
    const turnOf = (place: Quote[]): number =>
      isTheirs(place) ? 0 : optionalHeading(place[0]?.clause.path ?? []) ? 2 : 1;
    const places = chooseQuotes(question, passages).sort((a, b) => turnOf(a) - turnOf(b));
    for (const place of places) {
      for (const draft of layOut(place, "answer", isTheirs(place) ? "own" : undefined)) yield* transcript.say(draft);
    }
  }
  for (const draft of quoteTheRest(question, transcript.quotes, evidence)) yield* transcript.say(draft);
  if (!transcript.citations.length) return yield* sayOnly(NOT_FOUND, "not_found", "quoted");
  return { outcome: "answered", mode: ending === "written" ? "written" : "quoted", transcript };
}

/** A reply of Fineprint's own, which cites nothing. */
export async function* sayOnly(text: string, outcome: Outcome, mode: Mode): AsyncGenerator<AnswerEvent, Composed> {
  const transcript = new Transcript();
  const draft: Draft = { text, kind: "statement", section: "answer", quoted: false, quotes: [], opens: true };
  yield* transcript.say(draft);
  return { outcome, mode, transcript };
}

async function* sayWritten(
  transcript: Transcript,
  query: Query,
  { passages }: Evidence,
  generator: Generator,
  notes: Notes,
): AsyncGenerator<AnswerEvent, Ending> {
  yield { type: "stage", stage: "writing" };
  const drafts = writeAnswer(query, passages, generator, notes);
  for (;;) {
    const next = await drafts.next();
    if (next.done) return next.value;
    yield* transcript.say(next.value);
  }
}
