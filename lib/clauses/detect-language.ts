import { franc } from "franc-min";

const SAMPLES = 7;
const SAMPLE_LENGTH = 1200;
/** Below this, trigrams are a guess. A script that one language has to itself tells much sooner. */
const FEWEST_LETTERS = 40;
const FEWEST_IDEOGRAPHS = 4;
/** English prose is told by these words, in a small part of the time that trigrams take. */
const ENGLISH_ONLY = /(?<!\p{L})(?:the|and|you|your|with|that|this|from)(?!\p{L})/giu;
const ENGLISH_SHARE = 0.07;
const FEWEST_ENGLISH = 4;

/** The ISO 639-1 code of the language that most of the text is in, or null when there is too little to tell. */
export function detectLanguage(text: string): string | null {
  const votes = new Map<string, number>();
  for (const sample of samplesOf(text)) {
    const language = languageOf(sample);
    if (language) votes.set(language, (votes.get(language) ?? 0) + 1);
  }
  return [...votes].sort((a, b) => b[1] - a[1])[0]?.[0] ?? null;
}

/** Spread evenly, so that a cover or a notice in another language is outvoted. */
function samplesOf(text: string): string[] {
  const count = Math.min(SAMPLES, Math.ceil(text.length / SAMPLE_LENGTH));
  return Array.from({ length: count }, (_, index) => {
    const start = Math.floor((index * text.length) / count);
    return text.slice(start, start + SAMPLE_LENGTH);
  });
}

function languageOf(sample: string): string | null {
  const count = (pattern: RegExp): number => sample.match(pattern)?.length ?? 0;
  const letters = count(/\p{L}/gu);
  const kana = count(/[\p{sc=Hiragana}\p{sc=Katakana}]/gu);
  const hangul = count(/\p{sc=Hangul}/gu);
  const ideographs = count(/\p{sc=Han}/gu) + kana + hangul;
  // One ideograph says as much as three letters, which keeps Latin model numbers from deciding.
  if (ideographs >= FEWEST_IDEOGRAPHS && ideographs * 3 > letters - ideographs) {
    if (hangul > ideographs / 2) return "ko";
    return kana > ideographs / 10 ? "ja" : "zh";
  }
  if (letters < FEWEST_LETTERS) return null;
  if (count(ENGLISH_ONLY) >= Math.max(FEWEST_ENGLISH, count(/\s+/g) * ENGLISH_SHARE)) return "en";
  const found = franc(sample);
  const code = found === "und" ? "" : new Intl.Locale(found === "zlm" ? "ms" : found).language;
  return code.length === 2 ? code : null;
}
