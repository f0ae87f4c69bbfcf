import type { Clause } from "@/lib/clauses/clause";
import { ownNumber } from "@/lib/clauses/read-number";

type Printed = Pick<Clause, "text" | "label" | "bodyStart">;

/** A clause's own words, without the number in front. A figure that only looks like one, as in "24 Hour Line", stays. */
export function wordsOf({ text, label, bodyStart }: Printed): string {
  const number = bodyStart > 0 ? ownNumber(text, label) : null;
  return number && number.end <= bodyStart ? text.slice(number.end) : text;
}

function foldSign(sign: string): string {
  if (/[\p{Cf}•◦▪■●]/u.test(sign)) return "";
  const plain = /[\uFB00-\uFB06\uFF01-\uFF5E…]/.test(sign) ? sign.normalize("NFKC") : sign;
  return plain.replace(/[‘’‚`´"“”„«»]/, "'").replace(/[\p{Pd}−]/u, "-");
}

/** One form for what typesetting varies: ligatures, quotation marks, dashes and bullets. "m²" stays apart from "m2". */
export function foldType(text: string): string {
  return text.normalize("NFC").replace(/["`«»´\u00AD\u2000-\u25FF\uFB00-\uFF5E]/g, foldSign);
}

/** What is left of a text however its lines are broken. Case, punctuation and the gap between two figures count. */
export function squeeze(text: string): string {
  // Each pattern begins with what it looks for: a look-behind in front would be tried at every letter.
  return foldType(text)
    .replace(/(\d)\s+(?=\d)/g, "$1␣")
    .replace(/\s+/g, "")
    .replace(/-(?<=\p{L}-)(?=\p{L})/gu, "");
}

/** Equal for two clauses that say the same, whatever their numbers, lines and type. */
export function wordingKey(clause: Printed): string {
  return squeeze(wordsOf(clause));
}
