import type { Language } from "./languages";
import { termOf, wordsOf } from "./terms";

const MOST_ADDED = 8;

/**
 * Adds the workspace's other ways to say what the question says, in any inflection and with or without hyphens.
 * They go into the question's text, so that keywords, vectors and the reranker all see them.
 */
export function addSynonyms(question: string, synonyms: string[][], language: Language): string {
  const stemmed = (text: string): string =>
    wordsOf(text.replace(/\p{Pd}/gu, " "))
      .map((word) => termOf(word, language))
      .join(" ");
  const asked = ` ${stemmed(question)} `;
  const says = (phrase: string): boolean => stemmed(phrase) !== "" && asked.includes(` ${stemmed(phrase)} `);
  const phrases = synonyms.filter((set) => set.some(says)).flatMap((set) => set.filter((phrase) => !says(phrase)));
  return phrases.length ? `${question} (${[...new Set(phrases)].slice(0, MOST_ADDED).join(", ")})` : question;
}
