import { type Language, languageRules } from "./languages";
import { termOf, wordsOf } from "./terms";
import { TRADE_TERMS } from "./trade-terms";

const MOST_ADDED = 8;

/** Returns the test of whether a question says a phrase, in any inflection and with or without hyphens. */
function phrasesOf(question: string, language: Language): (phrase: string) => boolean {
  const stemmed = (text: string): string =>
    wordsOf(text.replace(/\p{Pd}/gu, " "))
      .map((word) => termOf(word, language))
      .join(" ");
  const asked = ` ${stemmed(question)} `;
  return (phrase) => stemmed(phrase) !== "" && asked.includes(` ${stemmed(phrase)} `);
}

/** The workspace's other ways to say what the question says. */
export function synonymsFor(question: string, synonyms: string[][], language: Language): string[] {
  const says = phrasesOf(question, language);
  return synonyms.filter((set) => set.some(says)).flatMap((set) => set.filter((phrase) => !says(phrase)));
}

export function tradeTermsFor(question: string): string[] {
  const says = phrasesOf(question, languageRules("en"));
  return TRADE_TERMS.filter(([plain]) => plain.some(says)).flatMap(([, terms]) => terms.filter((term) => !says(term)));
}

/** They go into the question's text, so that keywords, vectors and the reranker all see them. */
export function addSynonyms(question: string, phrases: string[]): string {
  return phrases.length ? `${question} (${[...new Set(phrases)].slice(0, MOST_ADDED).join(", ")})` : question;
}
