import { languageOfMessage } from "@/lib/search/language-of-message";
import type { Claim, Fault } from "./claim";
import { comparisonsHold } from "./comparisons-hold";
import { figuresAgree, figuresStandRight } from "./figures-agree";
import { isTurnedRound } from "./is-turned-round";
import { matterOf } from "./read-propositions";

const MARKUP = /<[/!?]?[a-z][^>]*>|<[/!]|!\[|\]\s?[([]|&#?\w+;|```|\|.*\|/i;
const ADDRESS =
  /\b[a-z][a-z+]{0,15}:\/\/\S+|\b(?:mailto|javascript|data|tel):\S+|(?<![\p{L}\d-])(?:[\w.+-]{1,64}@)?(?:[\p{L}\d-]{1,63}\.){1,8}[a-z]{2,}\b(?:[/?#]\S*)?/giu;
/** A mark straight after a digit is one for inches, and opens nothing. */
const QUOTATION =
  /(?<!\d)"([^"]+)(?:"|$)|„([^“”]+)[“”]|“([^”]+)(?:”|$)|«([^»]+)»|»([^«]+)«|[「『]([^」』]+)[」』]|(?<![\p{L}\d])['‘](.+?)['’](?![\p{L}\d])/gu;

type Rule = [Fault, (claim: Claim, language: string) => boolean];

const RULES: Rule[] = [
  ["markup", ({ text }) => !MARKUP.test(text)],
  ["link", addressesAreCited],
  ["quotation", quotationsAreVerbatim],
  ["figure", figuresAgree],
  ["arithmetic", ({ text }) => comparisonsHold(text)],
];

/** The local judge is blind to these. A generator reads grammar better than they do. */
const GRAMMAR: Rule[] = [
  ["figure", figuresStandRight],
  ["turned-round", ({ text, evidence }, language) => language !== "en" || !isTurnedRound(text, evidence)],
  ["bare-verdict", ({ text }, language) => language !== "en" || matterOf(text).size > 0],
];

/** The first rule that a sentence breaks, or null. Rules compare what is written, and do not weigh its meaning. */
export function checkClaim(claim: Claim, { withGrammar = false } = {}): Fault | null {
  const language = languageOfMessage(claim.text);
  return [...RULES, ...(withGrammar ? GRAMMAR : [])].find(([, holds]) => !holds(claim, language))?.[0] ?? null;
}

function addressesIn(text: string): string[] {
  return (text.match(ADDRESS) ?? []).map((address) =>
    address.toLowerCase().replace(/^(?:https?:\/\/)?(?:www\.)?|[.,;:!?)"”’/]{1,5}$/g, ""),
  );
}

function addressesAreCited({ text, evidence, names = "", isAside }: Claim): boolean {
  const cited = isAside ? [] : addressesIn(`${evidence}\n${names}`);
  return addressesIn(text).every((address) => cited.includes(address));
}

/** Case, spacing and punctuation may differ, as they do when words are set into a sentence. */
function quotationsAreVerbatim({ text, evidence, names = "" }: Claim): boolean {
  const fold = (words: string): string =>
    ` ${
      words
        .normalize("NFKC")
        .toLowerCase()
        .match(/\p{Ideographic}|(?:(?!\p{Ideographic})[\p{L}\p{N}])+/gu)
        ?.join(" ") ?? ""
    } `;
  const cited = fold(`${evidence}\n${names}`);
  return [...text.matchAll(QUOTATION)].every(([, ...groups]) => cited.includes(fold(groups.join(""))));
}
