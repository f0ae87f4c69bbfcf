import { figureFinder } from "@/lib/answers/checks/find-figure";
import { readFigures } from "@/lib/answers/checks/read-figures";
import { type Proposition, readPropositions } from "@/lib/answers/checks/read-propositions";
import { keyTerms, sharedTerms } from "@/lib/answers/key-terms";
import type { Judge } from "./judge";

type Claim = Parameters<Judge["supports"]>[0];

const SWEEPING =
  /\b(?:always|never|regardless|however (?:long|many|much|often)|no matter|whatever|whenever|whether or not|even (?:if|when|though|after|without)|including (?:when|if)|at any (?:time|point)|in (?:all|any) (?:cases?|circumstances)|unlimited|without (?:any )?(?:limit|exception))\b/gi;
const CONDITION = /\b(?:if|unless|except|only|provided|while|as long as|subject to|however)\b/i;
const REASON = /\b(?:since|because|as|once)\b/i;

/** Each sign runs from 0 to 1. The weights are a logistic fit to the benchmark's three sets of claims. */
const SIGNS: [weight: number, sign: (claim: Claim) => number | boolean][] = [
  [-2.6, shareOfNewWords],
  [-0.8, namesStrangers],
  [-2.2, leansTheOtherWay],
  [-1, sweepsAConditionAway],
  [1.55, appliesTheirFigure],
  [0.5, ({ sentence }) => CONDITION.test(sentence) || REASON.test(sentence)],
];
const BASE = 0.95;

/** What an English sentence's words say of its support, in log-odds, where the small model is known to be blind. */
export function oddsFromWords(claim: Claim): number {
  return SIGNS.reduce((sum, [weight, sign]) => sum + weight * Number(sign(claim)), BASE);
}

function shareOfNewWords({ sentence, clauses, question }: Claim): number {
  const terms = keyTerms(sentence, "en");
  return 1 - sharedTerms(terms, keyTerms(`${clauses}\n${question}`, "en")).length / (terms.size || 1);
}

/** A name cannot be paraphrased, so one that nobody has mentioned is an addition. */
function namesStrangers({ sentence, clauses, question }: Claim): number {
  const known = `${clauses}\n${question}`.toLowerCase();
  const names = sentence.match(/(?<=[\p{L}\d,] )\p{Lu}\p{L}+/gu) ?? [];
  return Math.min(2, names.filter((name) => !known.includes(name.toLowerCase().replace(/s$/, ""))).length) / 2;
}

/** How much better a part of the sentence matches what the clauses say with the opposite sign. The rule needs near certainty. */
function leansTheOtherWay({ sentence, clauses }: Claim): number {
  const stated = readPropositions(clauses);
  const leanOf = ({ terms, denies }: Proposition): number => {
    const nearest = (side: boolean): number =>
      Math.max(
        0,
        ...stated.filter((each) => each.denies === side).map((each) => sharedTerms(terms, each.terms).length),
      );
    return terms.size < 2 ? 0 : (nearest(!denies) - nearest(denies)) / terms.size;
  };
  return Math.max(0, ...readPropositions(sentence).map(leanOf));
}

function sweepsAConditionAway({ sentence, clauses }: Claim): boolean {
  const words = sentence.toLowerCase().match(SWEEPING) ?? [];
  return CONDITION.test(clauses) && words.some((word) => !clauses.toLowerCase().includes(word));
}

/** The rules have checked such a figure already. The model takes it for a contradiction. */
function appliesTheirFigure({ sentence, clauses }: Claim): boolean {
  const isCited = figureFinder(clauses);
  return readFigures(sentence).some((figure) => figure.unit !== null && !isCited(figure));
}
