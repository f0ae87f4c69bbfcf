import type { Figure } from "./read-figures";

const PHRASE_END = /[,;—](?: |$)|[，；]|\b(?:and|but|so|which|because|since|although|as(?= (?:you|it|the|your)\b))\b/i;
const SIGN = "(?:[£$€₹¥] ?)?$";
const THEIR_THING = new RegExp(`\\byour ${SIGN}`, "i");
const THEIR_STORY = /\byou(?:'ve|’ve| have)? (?:were|been|had|said|say|mentioned|paid|spent|bought|left|started)\b/i;
const BOUND_BEFORE = new RegExp(
  "(?:\\b(?:up to|as (?:much|many|long) as|at (?:most|least)|(?:more|less|fewer|longer|later) than|over|under|above|below|" +
    "within|until|bis|höchstens|mindestens|innerhalb|jusqu['’]à|au (?:plus|moins)|dans (?:les|un délai)|hasta|dentro)" +
    `|最多|最高|不超过|至少) ?(?:\\p{L}{2,4} )?${SIGN}`,
  "iu",
);
const RULE_NOUN =
  "(?:limits?|limited|capped|excess|deductible|maximum|minimum|allowance|waiting|warranty|guarantee|" +
  "selbstbe\\p{L}+|höchst\\p{L}+|franchise|plafond|franquicia|límite|máximo)(?!\\p{L})|免赔额|限额";
/** "The £100 excess". */
const NAMED_AFTER = new RegExp(`(?<!\\p{L})(?:${RULE_NOUN})`, "iu");
/** "The excess for theft is £100", and not "what is left after the excess is £400". */
const NAMED_BEFORE = new RegExp(
  `(?<!(?:after|less|minus) \\p{L}+ )(?:${RULE_NOUN}|means)(?: (?:for|on|per)(?: \\p{L}+){1,3})?` +
    `(?:(?: \\p{L}+)? (?:is|are|will be|lasts|beträgt|est de|es de)| (?:of|to|de|von)|(?<=capped) at|[:为是])? ?${SIGN}`,
  "iu",
);
const PAYS = /\b(?:pay(?:out|ment)?s?|get|receive|claim|refund\w*|reimburse\w*)\b/i;
const GRANTS = new RegExp(
  "\\b(?:(?:can|may|allowed|entitled|cover(?:ed|s)?|insured|must|needs?)\\b.*\\b(?:for|to)|lasts?|takes?|costs?|" +
    `you have|sie haben|vous (?:avez|disposez de)|dispone de) ${SIGN}`,
  "i",
);
const DENIES = /n['’]t\b|\b(?:not|cannot|never)\b/i;

/**
 * What a sentence makes of one of its figures: the rule by name ("the limit is £500"), a bound ("up to £500", "you can be
 * away for six weeks"), a sum that is paid, or a plain fact ("you were away six weeks").
 */
export function readUse(sentence: string, { start, end }: Figure): "rule" | "bound" | "payout" | "fact" {
  const before =
    sentence
      .slice(Math.max(0, start - 120), start)
      .split(PHRASE_END)
      .at(-1) ?? "";
  const after = /^(?:[ -]?[\p{L}%€]+){0,2}/u.exec(sentence.slice(end, end + 60))?.[0] ?? "";
  // An earlier figure has used up the words before it, as in "after the £100 excess you get £300".
  const governing = before.replace(/^.*\d[\d.,]*(?: \p{L}+)?/u, "");
  if (NAMED_AFTER.test(after) || NAMED_BEFORE.test(governing)) return "rule";
  if (BOUND_BEFORE.test(governing) && !THEIR_STORY.test(governing)) return "bound";
  if (THEIR_THING.test(governing) || /\b(?:ago|old|left|remaining)$/i.test(after) || DENIES.test(governing))
    return "fact";
  if (GRANTS.test(governing)) return "bound";
  return PAYS.test(governing) ? "payout" : "fact";
}
