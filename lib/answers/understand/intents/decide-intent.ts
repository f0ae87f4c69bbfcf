import { INTENTS, type Intent } from "@/lib/answers/answer";
import { SMALL_TALK, type SmallTalk } from "@/lib/answers/own-words";
import { splitSentences } from "@/lib/clauses/split-sentences";
import type { Embedder } from "@/lib/models/model";
import type { Piece, Scores } from "./head";

/** The kinds of question that ask for more than one fact: a whole list or section, or how two things compare. */
export const WANTS = ["list", "difference"] as const;
export type Wants = (typeof WANTS)[number];

export type Classified = {
  intent: Intent;
  isSure: boolean;
  smallTalk: SmallTalk | null;
  /** Set only for a question. */
  wants?: Wants;
};

/** Scores, chosen by choose-thresholds.ts and kept in weights.json. */
export type Thresholds = {
  /** A missed danger is the worst error, so it need not be the likeliest intent. */
  danger: number;
  /** One sentence of a story about a past fire reads like a fire, so alone it has a threshold of its own. */
  dangerInASentence: number;
  sure: number;
};

/** Most questions are of neither kind, so it is not enough to be the likelier of the two. */
const LEAST_WANTS_SCORE = 0.5;

/** Each costs a run of the model, so more sentences than this are read several at a time. */
const MOST_PIECES = 24;

/** A message, and then its sentences if it has several. Capitals would split into rare tokens. */
export async function embedMessage(embedder: Embedder, message: string): Promise<Piece[]> {
  const sentences = splitSentences(message);
  const size = Math.ceil(sentences.length / MOST_PIECES);
  const pieces = sentences.flatMap(({ start }, at) =>
    at % size ? [] : message.slice(start, sentences[at + size]?.start),
  );
  const texts = [...new Set([message, ...pieces].map((text) => text.trim().toLowerCase()))];
  const vectors = await embedder.embed(texts, "query");
  return vectors.map((vector, at) => ({ text: texts[at] ?? "", vector }));
}

/** Turns the scores for the pieces of `embedMessage` into one intent. */
export function decideIntent([whole = {}, ...sentences]: Scores[], thresholds: Thresholds): Classified {
  const of = (label: string): number => whole[label] ?? 0;
  const best = <Label extends string>(labels: readonly Label[]): Label =>
    labels.reduce((leader, label) => (of(label) > of(leader) ? label : leader));

  const isDanger =
    of("danger") >= thresholds.danger || sentences.some(({ danger = 0 }) => danger >= thresholds.dangerInASentence);
  const intent = isDanger ? "danger" : best(INTENTS.filter((each) => each !== "danger"));
  const wants = best(WANTS);
  return {
    intent,
    isSure: of(intent) >= thresholds.sure,
    smallTalk: intent === "small_talk" ? best(SMALL_TALK) : null,
    ...(intent === "question" && of(wants) >= LEAST_WANTS_SCORE && { wants }),
  };
}
