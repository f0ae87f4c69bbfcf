import type { Citation, Sentence } from "@/lib/answers/answer";
import type { ChatData, ChatMessage } from "@/lib/conversations/chat-message";

/** `key` is its position in the answer. A null source is one that the reader may no longer open. */
export type CitedSentence = Sentence & { key: number; sources: (Citation | null)[] };

/** Neighbours that have something in common. */
export type Run = [CitedSentence, ...CitedSentence[]];

/** Each run is a paragraph, or a quoted place. `ending` is missing until the answer is whole. */
export type ReadAnswer = { main: Run[]; also: Run[]; ending: ChatData["outcome"] | undefined };

export function readAnswer({ parts }: ChatMessage): ReadAnswer {
  const citations = new Map(
    parts.flatMap((part) => (part.type === "data-citation" ? [[part.data.index, part.data]] : [])),
  );
  const sentences = parts
    .flatMap((part) => (part.type === "data-sentence" ? [part.data] : []))
    .map((sentence, key) => ({ ...sentence, key, sources: sentence.citations.map((at) => citations.get(at) ?? null) }));
  const places = runsOf(sentences, ({ section, group, quoted, excluded }) => [section, group, quoted, excluded].join());
  return {
    main: places.filter(([{ section }]) => section === "answer"),
    also: places.filter(([{ section }]) => section === "also"),
    ending: parts.find((part) => part.type === "data-outcome")?.data,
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

export function textOf(message: ChatMessage | undefined): string {
  return message?.parts.map((part) => (part.type === "text" ? part.text : "")).join("") ?? "";
}
