import type { Citation, Sentence } from "@/lib/answers/answer";
import type { ChatData, ChatMessage, ProductNotice } from "@/lib/conversations/chat-message";
import type { Wording } from "./wording";

/** `key` is its position in the answer. A null source is one that the reader may no longer open. */
export type CitedSentence = Sentence & { key: number; sources: (Citation | null)[] };

/** Neighbours that have something in common. */
export type Run = [CitedSentence, ...CitedSentence[]];

/** Each run is a paragraph, or a quoted place. `ending` is missing until the answer is whole. */
type ReadAnswer = {
  sentences: CitedSentence[];
  main: Run[];
  also: Run[];
  ending: ChatData["outcome"] | undefined;
  stopped: boolean;
};

/** `notices` are those that no earlier turn has shown. */
export type ReadTurn = { question: ChatMessage; answer: ChatMessage | undefined; notices: ProductNotice[] };

export function readTurns(messages: ChatMessage[]): ReadTurn[] {
  const shown = new Set<string>();
  const isNew = ({ product, text }: ProductNotice): boolean => shown.size < shown.add(`${product}\n${text}`).size;
  return messages.flatMap((question, at) => {
    if (question.role !== "user") return [];
    const next = messages[at + 1];
    const answer = next?.role === "assistant" ? next : undefined;
    const notices = (answer?.parts ?? []).flatMap((part) => (part.type === "data-notice" ? [part.data] : []));
    return [{ question, answer, notices: notices.filter(isNew) }];
  });
}

export function readAnswer(message: ChatMessage | undefined): ReadAnswer {
  const parts = message?.parts ?? [];
  const citations = new Map(
    parts.flatMap((part) => (part.type === "data-citation" ? [[part.data.index, part.data]] : [])),
  );
  const sentences = parts
    .flatMap((part) => (part.type === "data-sentence" ? [part.data] : []))
    .map((sentence, key) => ({ ...sentence, key, sources: sentence.citations.map((at) => citations.get(at) ?? null) }));
  const places = runsOf(sentences, ({ section, group, quoted, excluded, caution }) =>
    [section, group, quoted, excluded, caution].join(),
  );
  return {
    sentences,
    main: places.filter(([{ section }]) => section === "answer"),
    also: places.filter(([{ section }]) => section === "also"),
    ending: parts.find((part) => part.type === "data-outcome")?.data,
    stopped: parts.some((part) => part.type === "data-stopped"),
  };
}

export function runsOf(sentences: CitedSentence[], keyOf: (sentence: CitedSentence) => string): Run[] {
  const runs: Run[] = [];
  for (const sentence of sentences) {
    const last = runs.at(-1);
    if (last && keyOf(last[0]) === keyOf(sentence)) last.push(sentence);
    else runs.push([sentence]);
  }
  return runs;
}

/** Why a quoted place is in the answer, unless its being "not covered" has said so. */
export function reasonShown([{ quoted, deleted, excluded, reason }]: Run): Sentence["reason"] {
  return !quoted || deleted || (excluded && reason === "excludes") ? undefined : reason;
}

/** The words of a place's badges, for where no badge can be seen. They can reverse its meaning. */
export function badgesOf(run: Run, wording: Wording): string[] {
  const reason = reasonShown(run);
  return [...(run[0].excluded ? [wording.stances.excluded] : []), ...(reason ? [wording.answer.reasons[reason]] : [])];
}

export function textOf(message: ChatMessage | undefined): string {
  return message?.parts.map((part) => (part.type === "text" ? part.text : "")).join("") ?? "";
}
