import type { Lexicon, Related } from "@/lib/models/load-lexicon";
import type { KeywordIndex } from "./keyword-index";
import { languageRules } from "./languages";
import { termOf } from "./terms";

const MOST_EXPANDED = 12;

const english = languageRules("en");

/** A word that the lexicon lacks is tried without its ending. */
export function lookUp(lexicon: Lexicon | null, word: string): Related[] | undefined {
  const stem = termOf(word, english);
  return [word, word.replace(/s$/, ""), stem, `${stem}e`].map((form) => lexicon?.get(form)).find(Boolean);
}

/** The words that may stand in for each of a question's weightiest words. */
export function relatedWords(words: string[], lexicon: Lexicon | null, index: KeywordIndex): Map<string, Related[]> {
  const entries = words.flatMap((word): [string, Related[]][] => {
    const related = lookUp(lexicon, word);
    return related ? [[word, related.filter(([other]) => !english.stopWords.has(other))]] : [];
  });
  return new Map(entries.sort(([a], [b]) => index.matches(b).weight - index.matches(a).weight).slice(0, MOST_EXPANDED));
}
