import { languageRules } from "@/lib/search/languages";
import { wordsOf } from "@/lib/search/terms";

/** Earlier ones win a tie. */
const CANDIDATES = ["en", "de", "es", "fr", "it", "nl", "pt", "sv", "da", "no", "fi", "ru"];

/**
 * Unlike `languageOfMessage` it acts on one small word or one foreign letter, since a topic must not be missed for want
 * of the multilingual embedder. Null when nothing tells, and "und" for foreign letters alone.
 */
export function guessLanguage(question: string): string | null {
  // The "E" of a code such as E24 is no word.
  const words = wordsOf(question.replace(/\S*\d\S*/g, ""));
  const scores = CANDIDATES.map((code) => words.filter((word) => languageRules(code).stopWords.has(word)).length);
  const best = Math.max(...scores);
  if (best > 0) return CANDIDATES[scores.indexOf(best)] ?? null;
  return /(?![a-z])\p{L}/iu.test(question) ? "und" : null;
}
