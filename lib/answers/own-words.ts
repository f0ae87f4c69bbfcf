import words from "./own-words.json";

export const SMALL_TALK = ["greeting", "thanks", "goodbye", "about", "other"] as const;
export type SmallTalk = (typeof SMALL_TALK)[number];

export type OwnWords = typeof words.en;

const BY_LANGUAGE = new Map<string, OwnWords>(Object.entries(words));

/** Fineprint's own sentences, in the customer's language where it has them. They are fixed, so none can carry a fact. */
export function ownWords(language: string): OwnWords & { locale: string } {
  const found = language === "en" ? undefined : BY_LANGUAGE.get(language);
  return found ? { ...found, locale: language } : { ...words.en, locale: "en-GB" };
}
