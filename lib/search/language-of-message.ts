import { detectLanguage } from "@/lib/clauses/detect-language";
import { languageRules } from "./languages";

/** English comes first, and so wins a tie. */
const LATIN = ["en", "de", "fr", "es", "it", "nl", "pt"];
const OWN_LETTERS: Record<string, RegExp> = { de: /[äöüß]/g, fr: /[èêàçœ]/g, es: /[ñ¿¡]/g, pt: /[ãõ]/g };

/**
 * The language of a question or a sentence, which is too short for trigrams: the one with most of its small words.
 * "und" is a script that says only that it is not English.
 */
export function languageOfMessage(text: string, fallback = "en"): string {
  const foreign = text.match(/(?!\p{sc=Latin})\p{L}/gu)?.length ?? 0;
  if (foreign * 3 > (text.match(/\p{sc=Latin}/gu)?.length ?? 0)) return detectLanguage(text) ?? "und";
  // A quotation, a name and a unit or a code's letter may be of any language. "I'm" and "it's" hold no French "m" or "s".
  const plain = text
    .replace(/["“„«][^"“”„«»]{1,200}["”“»]/g, " ")
    .replace(/['’](?:s|t|m|d|ll|re|ve)\b/g, "")
    .replace(/(?<=\p{Lu}\p{L}{1,30})(?: (?:de|del|des|di|du|la|las|le|les|los|van|von)){1,2}(?= \p{Lu})/gu, "")
    .replace(/(?<=[\p{L}\d,] )\p{Lu}\p{L}*/gu, "")
    .toLowerCase();
  const words: string[] = plain.match(/(?<![\p{L}\d])(?:\p{L}{2,}|[dlj](?=['’])|[ay](?= ))/gu) ?? [];
  const countOf = (code: string, among = words): number =>
    among.filter((word) => languageRules(code).stopWords.has(word)).length +
    (plain.match(OWN_LETTERS[code] ?? /(?!)/g)?.length ?? 0);
  const best = LATIN.reduce((leader, code) => (countOf(code) > countOf(leader) ? code : leader));
  // One small word may be chance: "die", "pour" and "son" are English too. So may a few in a long list.
  const unEnglish = words.filter((word) => !languageRules("en").stopWords.has(word));
  const isSure = best === "en" ? countOf(best) > 0 : countOf(best, unEnglish) >= Math.max(2, words.length / 10);
  return isSure ? best : fallback;
}
