import { detectLanguage } from "@/lib/clauses/detect-language";
import { languageRules } from "./languages";

const SAMPLE_LENGTH = 200_000;
/** Prose is about two fifths small words. A list or a table has far fewer, and a text in another language next to none. */
const LEAST_SMALL_WORDS = 0.1;
const LEAST_FOREIGN_LETTERS = 0.01;

/**
 * The language that a document is indexed in, or null. Trigrams name some language for any text, even a table of part
 * numbers, and a wrong one costs the stemmer, the reranker and perhaps the workspace's embedder. So the guess needs proof.
 */
export function languageOf(text: string): string | null {
  const guess = detectLanguage(text);
  if (guess === null || guess === "en") return guess;
  const sample = text.slice(0, SAMPLE_LENGTH).toLowerCase();
  const words = sample.match(/\p{L}{2,}/gu) ?? [];
  const smallShare = (code: string): number =>
    words.filter((word) => languageRules(code).stopWords.has(word)).length / words.length;
  if (smallShare("en") >= Math.max(LEAST_SMALL_WORDS, smallShare(guess))) return "en";

  const letters = words.join("");
  const foreignShare = letters.replace(/[a-z]/g, "").length / letters.length;
  return smallShare(guess) >= LEAST_SMALL_WORDS || foreignShare >= LEAST_FOREIGN_LETTERS ? guess : null;
}
