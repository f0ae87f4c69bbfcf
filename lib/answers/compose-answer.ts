import { log } from "@/lib/base/log";
import { leaveLine } from "@/lib/platform/serving/admit";
import { inStreamedStage } from "@/lib/platform/telemetry/in-stage";
import type { Query } from "@/lib/search/passage";
import type { AnswerEvent, Mode, Outcome, Reply } from "./answer";
import { cautionOptional } from "./compose/caution-optional";
import { findDisagreement } from "./compose/find-disagreement";
import { chooseQuotes } from "./compose/quoted/choose-quotes";
import { quoteAnswer } from "./compose/quoted/quote-answer";
import { quoteTheRest } from "./compose/quoted/quote-the-rest";
import { sayCurated } from "./compose/say-curated";
import { nearestTopics } from "./compose/silence/nearest-topics";
import { offerInstead } from "./compose/silence/offer-instead";
import { type Draft, ownSentence } from "./draft";
import type { Evidence } from "./gather/gather";
import type { AnswerModels } from "./models";
import { ownWords } from "./own-words";
import type { Fallback, Notes } from "./record/answer-record";
import { Transcript } from "./record/transcript";
import { type Ending, writeAnswer } from "./written/write-answer";

export type Composed = { outcome: Outcome; mode: Mode; replies: Reply[]; transcript: Transcript };

/** `language` is the customer's. */
type Turn = AnswerModels & { query: Query; evidence: Evidence; language: string; tone?: string };

/** Writes the answer when there is a generator and a judge that can, and quotes it otherwise. */
export async function* composeAnswer(turn: Turn, notes: Notes): AsyncGenerator<AnswerEvent, Composed> {
  const { evidence } = turn;
  const { question, passages } = evidence;
  const words = ownWords(turn.language);
  const places = chooseQuotes(question, passages);
  const disagreement = findDisagreement(places[0] ?? [], evidence);
  if (disagreement) notes.record.disagreement = [disagreement[0].clause.id, disagreement[1].clause.id];

  let speaker = startSpeaking(evidence, words.optional);
  // A generator would pick one side, or blend the two.
  const ending = turn.generator && (disagreement ? "disagreement" : yield* sayWritten(speaker, turn, notes));
  if (ending === "silent")
    return {
      ...(yield* sayOnly(words.notFound, "not_found", offerInstead(evidence, notes, nearestTopics(passages)))),
      mode: "written",
    };
  if (ending !== "written") {
    if (ending) noteFallback(notes, ending);
    if (speaker.transcript.sentences.length) yield { type: "restart" };
    speaker = startSpeaking(evidence, words.optional);
    if (disagreement) yield* speaker.say(ownSentence(words.disagree, "disagree"));
    for (const draft of quoteAnswer(places, evidence, disagreement)) yield* speaker.say(draft);
  }
  const { transcript } = speaker;
  for (const draft of quoteTheRest(question, transcript.quotes, evidence)) yield* speaker.say(draft);
  if (!transcript.citations.length) return yield* sayOnly(words.notFound, "not_found");
  return { outcome: "answered", mode: ending === "written" ? "written" : "quoted", replies: [], transcript };
}

/** The business chose these words, so no generator rewrites them. `withRest` quotes the documents on what else was asked. */
export async function* composeCurated(
  { evidence, language, generator }: Turn,
  withRest: boolean,
  notes: Notes,
): AsyncGenerator<AnswerEvent, Composed> {
  const { question, passages } = evidence;
  if (generator) noteFallback(notes, "curated");
  const speaker = startSpeaking(evidence, ownWords(language).optional);
  const others = passages.filter(({ curated }) => withRest && !curated);
  const drafts = [
    ...sayCurated(passages.filter(({ curated }) => curated)),
    ...quoteAnswer(chooseQuotes(question, others), evidence, null),
  ];
  for (const draft of drafts) yield* speaker.say(draft);
  const { transcript } = speaker;
  for (const draft of quoteTheRest(question, transcript.quotes, evidence)) yield* speaker.say(draft);
  return { outcome: "answered", mode: "quoted", replies: [], transcript };
}

/** A reply of Fineprint's own, which cites nothing. */
export async function* sayOnly(
  text: string,
  outcome: Outcome,
  replies: Reply[] = [],
): AsyncGenerator<AnswerEvent, Composed> {
  const transcript = new Transcript();
  yield* transcript.say(ownSentence(text));
  return { outcome, mode: "quoted", replies, transcript };
}

function noteFallback({ record }: Notes, fallback: Fallback): void {
  record.fallback = fallback;
  const objections = record.checks.flatMap(({ objection }) => objection ?? []);
  const level = ["curated", "disagreement", "language"].includes(fallback) ? "info" : "warn";
  log[level]({ fallback, objections }, "An answer is quoted, although there is a generator");
}

type Speaker = { transcript: Transcript; say(draft: Draft): Generator<AnswerEvent> };

function startSpeaking(evidence: Evidence, optional: string): Speaker {
  const transcript = new Transcript(evidence.clauses);
  const withCaution = cautionOptional(evidence, optional);
  return {
    transcript,
    *say(draft) {
      for (const each of withCaution(draft)) yield* transcript.say(each);
    },
  };
}

async function* sayWritten(speaker: Speaker, turn: Turn, notes: Notes): AsyncGenerator<AnswerEvent, Ending> {
  const { query, evidence, language, generator, judge, tone } = turn;
  if (!generator || !judge) return "no-judge";
  if (![language, evidence.passages[0]?.language ?? "en"].every(judge.reads)) return "language";
  notes.record.models.judge = { name: judge.name, kind: judge.kind };
  yield { type: "stage", stage: "writing" };
  leaveLine();
  const drafts = inStreamedStage("answer.write", writeAnswer(query, evidence, { generator, judge, tone }, notes));
  for (;;) {
    const next = await drafts.next();
    if (next.done) return next.value;
    yield* speaker.say(next.value);
  }
}
