import type { Side } from "@/lib/formats/block";

const anyOf = (...patterns: string[]): RegExp => new RegExp(patterns.join("|"), "iu");

const DENIES = anyOf(
  "(?:\\bnot|n['’]t|\\bnever) (?:be )?(?:cover(?:ed)?|insured?|included|payable)\\b|\\bnot be (?:paid|reimbursed)\\b",
  "\\b(?:we|insurer|company|policy|plan)(?: \\w+|['’]ll)?(?: not|n['’]t) (?:pay|reimburse|provide (?:any )?cover|be liable|make any payment)",
  "\\b(?:is|are) excluded\\b|\\b(?:policy|cover|warranty|we) excludes?\\b|\\bno cover(?:age)? (?:is|for)\\b",
  "nicht (?:mit)?(?:versichert|gedeckt)|kein(?:en)? versicherungsschutz|keine entschädigung|ausgeschlossen sind",
  "ne (?:sont|est) pas (?:couvert|garanti|assuré)|ne (?:couvr|garantiss)\\p{L}+ pas|n['’]est pas (?:couvert|garanti)|sont exclus",
  "no (?:se |está |están )?(?:cubre|cubrimos|cubiert)|quedan? excluid",
  "不(?:承担|负责?|予)(?:赔偿|给付|保险|保修)",
);
const GRANTS = anyOf(
  "\\bwe(?: will|['’]ll| do)?(?: also)? (?:cover|pay|insure)\\b|\\b(?:is|are|['’]s|['’]re) (?:also )?(?:covered|insured)\\b",
  "\\b(?:policy|warranty|plan) (?:also )?covers\\b",
  "versichert (?:sind|ist)|versicherte (?:gefahren|schäden|sachen|kosten)|leistet entschädigung",
  "nous (?:garantissons|couvrons)|(?:est|sont) (?:couvert|garanti)",
  "\\bcubrimos\\b|qué (?:se )?cubre|están? cubiert",
  "保险责任|负责赔偿|保修范围",
);
const EXCLUSIONS =
  /^(?:[\p{L}-]+ ){0,3}(?:[-–—] )?(?:exclusions?|exclusiones|ausschlüsse)(?!\p{L})|责任免除|除外责任/iu;
const BOTH = anyOf(
  "\\b(?:is|are|covered) (?:and|or) (?:is|are|what\\S*(?: is)?)? ?(?:not|n['’]t)",
  "^[\\p{L}, -]{1,40} (?:and|&|und|et|y) (?:exclusi|ausschlüsse|nicht versichert)",
);
const LIFTS = anyOf(
  "(?:\\bnot|n['’]t) apply\\b|gilt nicht|ne s['’]applique pas|no se aplica",
  "\\b(?:unless|except|other than|es sei denn|sauf|salvo)\\b[^,;]{0,40}$",
);

/**
 * What a heading or a lead-in says of the words under it. "lifted" is an exception to what stands above
 * ("This exclusion does not apply to:"), or a heading that announces both sides.
 */
export function readStance(words: string): Side["stance"] | "lifted" | null {
  if (LIFTS.test(words)) return "lifted";
  const denial = DENIES.exec(words) ?? EXCLUSIONS.exec(words);
  if (!denial) return GRANTS.test(words) ? "covered" : null;
  const earlier = words.slice(0, denial.index);
  return GRANTS.test(earlier) || /[?？]/.test(earlier) || BOTH.test(words) ? "lifted" : "excluded";
}
