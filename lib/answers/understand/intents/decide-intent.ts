import { INTENTS, type Intent } from "@/lib/answers/answer";
import { SMALL_TALK, type SmallTalk } from "@/lib/answers/own-words";
import { splitSentences } from "@/lib/clauses/split-sentences";
import type { Embedder } from "@/lib/models/model";
import type { Scorer } from "./head";

export type Classified = {
  intent: Intent;
  isSure: boolean;
  smallTalk: SmallTalk | null;
};

// Scores. fit-intents.ts prints what they give on held-out examples.
/** A missed danger is the worst error, so it need not be the likeliest intent. It needs less when it beats a question. */
const DANGER = { always: 0.45, overQuestion: 0.32 };
/** A greeting in reply to a question is absurd, and a weak score for small talk is usually an unfamiliar name. */
const SMALL_TALK_NEEDS = 0.5;
/** One sentence of a story about a past fire reads like a fire, so alone it needs more. */
const DANGER_IN_A_SENTENCE = 0.5;
/** Diverting a real question is the next worst error, so another intent must beat it by this. */
const OVER_QUESTION = 0.05;
const SURE = 0.75;

/** Each costs a run of the model, so more sentences than this are read several at a time. */
const MOST_PIECES = 24;

/** The vector of a message, and then those of its sentences if it has several. Capitals would split into rare tokens. */
export function embedMessage(embedder: Embedder, message: string): Promise<Float32Array[]> {
  const sentences = splitSentences(message);
  const size = Math.ceil(sentences.length / MOST_PIECES);
  const pieces = sentences.flatMap(({ start }, at) =>
    at % size ? [] : message.slice(start, sentences[at + size]?.start),
  );
  return embedder.embed([...new Set([message, ...pieces].map((text) => text.trim().toLowerCase()))], "query");
}

/** Turns the scores for the vectors of `embedMessage` into one intent. */
export function decideIntent(score: Scorer, vectors: Float32Array[]): Classified {
  const [whole = {}, ...sentences] = vectors.map(score);
  const of = (label: string): number => whole[label] ?? 0;
  const best = <Label extends string>(labels: readonly Label[]): Label =>
    labels.reduce((leader, label) => (of(label) > of(leader) ? label : leader));

  // Grief and illness read a little like danger, and they are left to a person anyway.
  const needed = of("danger") > of("question") ? DANGER.overQuestion : DANGER.always;
  const isDanger =
    of("danger") >= Math.max(needed, of("distress") * 0.6) ||
    sentences.some(({ danger = 0 }) => danger >= DANGER_IN_A_SENTENCE);
  const likeliest = best(INTENTS);
  const least = Math.max(of("question") + OVER_QUESTION, likeliest === "small_talk" ? SMALL_TALK_NEEDS : 0);
  const intent = isDanger ? "danger" : of(likeliest) >= least ? likeliest : "question";
  return {
    intent,
    isSure: of(intent) >= SURE,
    smallTalk: intent === "small_talk" ? best(SMALL_TALK) : null,
  };
}
