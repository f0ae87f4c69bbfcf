import { containsPassage, type ScopedReading, type SearchWording } from "@/lib/search/load-wording";
import type { KeywordIndex } from "@/lib/search/retrieve/keyword-index";
import { wordsOf } from "@/lib/search/text/terms";

/** A word in the titles of more documents than this describes a kind of document, and is not a name. */
const MOST_NAMESAKES = 8;

export type TitleMatches = {
  /** By reading id: how well the words match the document's title and file name. */
  fit: Map<string, number>;
  /** By reading id: how surely the words name the document outright, by a model number or a make. */
  named: Map<string, number>;
  /** The words that name a document. They select the document, and say nothing about which passage is wanted. */
  names: Set<string>;
};

export function matchTitles(wording: SearchWording, index: KeywordIndex, words: string[]): TitleMatches {
  const naming: TitleMatches = { fit: new Map(), named: new Map(), names: new Set() };
  const documents = wording.readings.size;
  for (const word of words) {
    const holders = index.named(word);
    if (!holders.length || holders.length === documents) continue;
    const { frequency, passages } = index.matches(word);
    const inside = [...passages.keys()].filter((passage) =>
      holders.some((reading) => containsPassage(reading, passage)),
    ).length;
    const exclusive = (inside + 1) / (Math.max(frequency, passages.size) + 1);
    const rarity = Math.log(documents / holders.length) / Math.log(documents);
    // "Dishwasher" is in a title and all over the text, so it is no name. A make or model is a code, or is seldom
    // repeated.
    const isSeldomSaid = inside < holders.reduce((sum, reading) => sum + reading.passageCount, 0) / 10;
    const isCode = /\p{L}/u.test(word) && /\d/.test(word);
    const isName = holders.length <= MOST_NAMESAKES && exclusive > 0.8 && (isCode || isSeldomSaid);
    if (isName) naming.names.add(word);
    for (const { readingId } of holders) {
      naming.fit.set(readingId, (naming.fit.get(readingId) ?? 0) + exclusive * rarity);
      if (isName) naming.named.set(readingId, Math.max(naming.named.get(readingId) ?? 0, rarity));
    }
  }
  return naming;
}

export function namedReadings(wording: SearchWording, { named }: TitleMatches): ScopedReading[] {
  return [...named.keys()].flatMap((id) => wording.readings.get(id) ?? []);
}

/**
 * Removes documents' names from the text. A model number would pull search to the cover page and the specifications.
 */
export function withoutNames(text: string, { names }: TitleMatches): string {
  const isName = (token: string): boolean =>
    /^[\p{Script=Latin}\P{L}]+$/u.test(token) && wordsOf(token).some((word) => names.has(word));
  return names.size
    ? text
        .split(/\s+/)
        .filter((token) => !isName(token))
        .join(" ")
    : text;
}
