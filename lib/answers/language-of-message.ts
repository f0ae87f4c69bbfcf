import { detectLanguage } from "@/lib/clauses/detect-language";
import { languageRules } from "@/lib/search/languages";

/** English comes first, and so wins a tie. */
const LATIN = ["en", "de", "fr", "es", "it", "nl", "pt"];
const OWN_LETTERS: Record<string, RegExp> = { de: /[äöüß]/g, fr: /[èêàçœ]/g, es: /[ñ¿¡]/g, pt: /[ãõ]/g };

/**
 * The language of a question or a sentence, which is too short for trigrams: the one with most of its small words.
 * "und" is a script that says only that it is not English.
 */
export function languageOfMessage(text: string, fallback = "en"): string {
  const lower = text.toLowerCase();
  const foreign = lower.match(/(?!\p{sc=Latin})\p{L}/gu)?.length ?? 0;
  if (foreign * 3 > (lower.match(/\p{sc=Latin}/gu)?.length ?? 0)) return detectLanguage(text) ?? "und";
  // "I'm" and "it's" hold no French "m" or "s".
  const words = lower.replace(/['’](?:s|t|m|d|ll|re|ve)\b/g, "").match(/\p{L}+/gu) ?? [];
  const countOf = (code: string): number =>
    words.filter((word) => languageRules(code).stopWords.has(word)).length +
    (lower.match(OWN_LETTERS[code] ?? /(?!)/g)?.length ?? 0);
  const best = LATIN.reduce((leader, code) => (countOf(code) > countOf(leader) ? code : leader));
  // One small word may be chance: "die", "pour" and "son" are English too.
  return countOf(best) >= (best === "en" ? 1 : 2) ? best : fallback;
}
