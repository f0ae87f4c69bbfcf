import type { Language } from "./languages";
import { termOf, wordsOf } from "./terms";

const MOST_ADDED = 8;
const HYPHENS = /\p{Pd}/gu;

/** Adds the workspace's other ways to say what the question says, so that keywords, vectors and the reranker all see them. */
export function addSynonyms(question: string, synonyms: string[][], language: Language): string {
  if (!synonyms.length) return question;
  const stemmed = (text: string): string =>
    ` ${wordsOf(text.replace(HYPHENS, " "))
      .map((word) => termOf(word, language))
      .join(" ")} `;
  const asked = stemmed(question);
  const isAsked = (phrase: string): boolean => stemmed(phrase).trim() !== "" && asked.includes(stemmed(phrase));
  const others = synonyms.filter((set) => set.some(isAsked)).flatMap((set) => set.filter((phrase) => !isAsked(phrase)));
  return others.length ? `${question} (${[...new Set(others)].slice(0, MOST_ADDED).join(", ")})` : question;
}
