import type { Draft } from "@/lib/answers/draft";
import type { Passage } from "@/lib/search/passage";

/** Curated answers whole and as they were typed, a paragraph or an item at a time. Two that say the same are said once. */
export function sayCurated(all: Passage[]): Draft[] {
  const passages = all.filter(({ curated }) => curated);
  const distinct = passages.filter(({ text }, at) => passages.findIndex((each) => each.text === text) === at);
  return distinct.flatMap((passage) =>
    passage.excerpts.flatMap(({ clause }, place) =>
      [...clause.text.matchAll(/[^\n]+/g)].map(({ index: start, 0: text }): Draft => {
        const isItem = clause.kind === "item" && start === 0;
        const quotes = [{ passage, clause, start, end: start + text.length }];
        const opens = !isItem || place === 0;
        return { text, kind: isItem ? "item" : "statement", section: "answer", quoted: true, quotes, opens };
      }),
    ),
  );
}
