import { figureFinder } from "./find-figure";
import { isCustomersOwn } from "./is-customers-own";
import { readFigures } from "./read-figures";

export type Claim = {
  text: string;
  /** The words of the clauses that it cites. */
  evidence: string;
  /** Their titles, headings and numbers, which a sentence may name, and which state no amount or period. */
  names?: string;
  /** What the customer wrote, which holds their own figures. */
  question?: string;
};

export type Fault = "markup" | "link" | "quotation" | "figure";

const MARKUP = /<[/!?]?[a-z][^>]*>|<[/!]|!\[|\]\s?[([]|&#?\w+;|```|\|.*\|/i;
const ADDRESS =
  /\b[a-z][a-z+]*:\/\/\S+|\b(?:mailto|javascript|data|tel):\S+|(?:[\w.+-]+@)?(?:[\p{L}\d-]+\.)+[a-z]{2,}\b(?:[/?#]\S*)?/giu;
const QUOTATION =
  /"([^"]+)(?:"|$)|„([^“”]+)[“”]|“([^”]+)(?:”|$)|«([^»]+)»|»([^«]+)«|[「『]([^」』]+)[」』]|(?<![\p{L}\d])['‘](.+?)['’](?![\p{L}\d])/gu;

const RULES: [Fault, (claim: Claim) => boolean][] = [
  ["markup", ({ text }) => !MARKUP.test(text)],
  ["link", addressesAreCited],
  ["quotation", quotationsAreVerbatim],
  ["figure", figuresAgree],
];

/** The first rule that a sentence breaks, or null. Rules compare what is written, and do not weigh its meaning. */
export function checkClaim(claim: Claim): Fault | null {
  return RULES.find(([, holds]) => !holds(claim))?.[0] ?? null;
}

function addressesIn(text: string): string[] {
  return (text.match(ADDRESS) ?? []).map((address) => address.replace(/[.,;:!?)"”’]+$/, "").toLowerCase());
}

function addressesAreCited({ text, evidence, names = "" }: Claim): boolean {
  const cited = addressesIn(`${evidence}\n${names}`);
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

function figuresAgree({ text, evidence, names = "", question = "" }: Claim): boolean {
  const [isCited, isNamed, isAsked] = [figureFinder(evidence), figureFinder(names), figureFinder(question)];
  return readFigures(text).every(
    (figure) =>
      isCited(figure) || (figure.unit === null && isNamed(figure)) || (isAsked(figure) && isCustomersOwn(text, figure)),
  );
}
