import type { Figure } from "./read-figures";

const PHRASE_END = /[,;:—](?: |$)|\b(?:and|but|so|which|because|since|as)\b/i;
const THEIR_THING = /\byour (?:[£$€₹¥] ?)?$/i;
const THEIR_STORY = /\byou(?:'ve|’ve| have)? (?:were|been|had|said|say|mentioned|paid|spent|bought|left|started)\b/i;
const COMPARED =
  /^(?: ?\S+){0,3} (?:is|are|was|were) (?:(?:more|less|longer|shorter|higher|lower) than|over|under|above|below|within)\b|^(?: ?\S+){0,3} exceeds?\b/i;
const STATES_RULE =
  /\b(?:limits?|excess|deductible|maximum|minimum|up to|at (?:most|least)|allow\w*|entitled|cover\w*|insured|pay(?:out|ment)?s?|refund\w*|warranty|guarantee|waiting|means)\b/i;

/**
 * Whether a sentence tells a figure back as the customer's: "your £4,000 camera", "you were away six weeks",
 * "six weeks is more than…". Any other use could make it the rule, so it is refused.
 */
export function isCustomersOwn(sentence: string, { start, end }: Figure): boolean {
  const before = sentence.slice(0, start).split(PHRASE_END).at(-1) ?? "";
  const after = sentence.slice(end);
  const nextWords = /^(?:[ -]?[\p{L}%]+){0,2}/u.exec(after)?.[0] ?? "";
  const isTheirThing = THEIR_THING.test(before) && /^[ -]?\p{L}/u.test(nextWords);
  // In "we pay up to £500 for your £4,000 camera", the rule's words belong to the other figure.
  const governing = isTheirThing ? before.split(" ").slice(-4).join(" ") : before;
  if (STATES_RULE.test(governing) || STATES_RULE.test(nextWords)) return false;
  return isTheirThing || THEIR_STORY.test(before) || COMPARED.test(after.split(PHRASE_END)[0] ?? "");
}
