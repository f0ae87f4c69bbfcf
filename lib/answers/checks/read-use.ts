import type { Figure } from "./read-figures";

const PHRASE_END = /[,;:—](?: |$)|\b(?:and|but|so|which|because|since|although|as(?= (?:you|it|the|your)\b))\b/i;
const SIGN = "(?:[£$€₹¥] ?)?$";
const THEIR_THING = new RegExp(`\\byour ${SIGN}`, "i");
const THEIR_STORY = /\byou(?:'ve|’ve| have)? (?:were|been|had|said|say|mentioned|paid|spent|bought|left|started)\b/i;
const BOUND_BEFORE = new RegExp(
  "(?:\\b(?:up to|as (?:much|many|long) as|at (?:most|least)|(?:more|less|fewer|longer|later) than|over|under|above|below|" +
    "within|until|bis zu|höchstens|mindestens|innerhalb(?: von)?|jusqu['’]à|au (?:plus|moins)|dans (?:les|un délai de)|hasta|" +
    `dentro de)|最多|最高|不超过|至少) ?(?:\\p{L}{2,4} )?${SIGN}`,
  "iu",
);
const RULE_NOUNS =
  "limits?|limited|capped|excess|deductible|maximum|minimum|allowance|waiting|warranty|guarantee|means|" +
  "selbstbe\\p{L}+|höchst\\p{L}+|franchise|plafond|franquicia|límite|máximo";
const NAMES_RULE = new RegExp(`(?<!\\p{L})(?:${RULE_NOUNS})(?!\\p{L})|免赔|限额`, "iu");
const PAYS = /\b(?:pay(?:out|ment)?s?|get|receive|claim|refund\w*|reimburse\w*)\b/i;
const ALLOWS = /\b(?:can|may|allow\w*|entitled|cover(?:ed|s)?|insured|must|needs?|lasts?|takes?|costs?|you have$)/i;
const DENIES = /n['’]t\b|\b(?:not|cannot|never)\b/i;

/**
 * What a sentence makes of one of its figures: a rule ("up to £500", "you can be away six weeks"), a sum that is paid,
 * or a plain fact ("you were away six weeks"). A figure that the clauses do not state can never be the first.
 */
export function readUse(sentence: string, { start, end }: Figure): "rule" | "payout" | "fact" {
  const before = sentence.slice(0, start).split(PHRASE_END).at(-1) ?? "";
  const after = /^(?:[ -]?[\p{L}%€]+){0,2}/u.exec(sentence.slice(end))?.[0] ?? "";
  if (NAMES_RULE.test(after)) return "rule";
  // In "we pay up to £500 for your £4,000 camera", the rule's words belong to the other figure.
  if (THEIR_THING.test(before) || /\b(?:ago|old|left|remaining)$/i.test(after))
    return BOUND_BEFORE.test(before) ? "rule" : "fact";
  // An earlier figure has used up the words before it, as in "after the £100 excess you get £300".
  const governing = before.replace(/^.*\d[\d.,]*(?: \p{L}+)?/u, "");
  if (NAMES_RULE.test(governing.split(" ").slice(-4).join(" "))) return "rule";
  if (BOUND_BEFORE.test(governing) && !THEIR_STORY.test(governing)) return "rule";
  if (DENIES.test(governing)) return "fact";
  if (PAYS.test(governing)) return "payout";
  return ALLOWS.test(governing.trimEnd()) ? "rule" : "fact";
}
