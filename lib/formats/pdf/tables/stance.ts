import type { Side } from "@/lib/formats/block";

const COVER =
  /\b(?:cover|insur|includ|inclus|pay|paid|reimburs|benefit|versicher|gedeckt|abgedeckt|deckung|leist|zahlen|couv|garanti|assur|pris en charge|cubr|cubiert|cobertura|asegur|inclu|garantía)/;
const NEGATION =
  /\b(?:not|never|no|cannot|nicht|kein\w*|ne|pas|non|sin)\b|n['’]t\b|\bn['’]|\b(?:exclu|exception|ausschl|ausgeschl)/;
const MAX_WORDS = 12;

export function hasNegation(text: string): boolean {
  return NEGATION.test(text.toLowerCase());
}

/** What a column's header says of the text under it, in English, German, French or Spanish. */
export function stanceOf(header: string): Side["stance"] | undefined {
  const text = header.toLowerCase();
  if (text.split(" ").length > MAX_WORDS || /\d{2}|[^.]\.$/.test(text)) return undefined;
  if (/\b(?:exclu|ausschl|ausgeschl)/.test(text)) return "excluded";
  if (!COVER.test(text)) return undefined;
  return hasNegation(text) ? "excluded" : "covered";
}
