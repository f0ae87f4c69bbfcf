import { keyTerms, sharedTerms } from "@/lib/answers/key-terms";
import { splitSentences } from "@/lib/clauses/split-sentences";
import { languageOfMessage } from "@/lib/search/language-of-message";
import type { Claim } from "./claim";
import { figureFinder } from "./find-figure";
import { measureOf } from "./measure";
import { type Figure, readFigures } from "./read-figures";
import { matterOf } from "./read-propositions";
import { readUse } from "./read-use";
import { PLACE, spelledOutUnits } from "./units";
import { isWorkedOut } from "./work-out";

/** "Two exclusions apply" counts the answer's own points. */
const COUNTS_POINTS = /^ (?:\p{L}+ )?(?:exclusions|exceptions|conditions|things|steps|ways|options|cases|reasons)\b/u;

const hasUnit = ({ unit }: Figure): boolean => unit !== null && unit !== PLACE;

/** Whether each figure of a sentence is the clauses' own, or the customer's, or is worked out from the two. */
export function figuresAgree({ text, evidence, names = "", question = "" }: Claim, language: string): boolean {
  const figures = figuresIn(text, language);
  if (!figures.length) return true;
  const [isCited, isNamed, isAsked] = [figureFinder(evidence), figureFinder(names), figureFinder(question)];
  const [given, stated] = [readFigures(question), readFigures(evidence)];
  return figures.every((figure) => {
    if (isCited(figure)) return true;
    if (!hasUnit(figure) && isNamed(figure)) return true;
    const use = readUse(text, figure);
    if (isAsked(figure))
      return (
        figure.kind === "code" || use === "fact" || (use === "payout" && limitOn(figure, stated, evidence) !== "above")
      );
    if (isSpelledOut(figure, evidence)) return true;
    const isPayout = use === "payout";
    if (use === "rule" || (isPayout && limitOn(figure, stated, evidence) === "above")) return false;
    return isWorkedOut(figure, { given, stated, isPayout });
  });
}

/** Whether no figure of the clauses is given to something else, and the customer's is paid only under a limit that they set. */
export function figuresStandRight({ text, evidence, question = "" }: Claim, language: string): boolean {
  const figures = figuresIn(text, language);
  if (!figures.length) return true;
  const [isCited, isAsked, isMisplaced] = [
    figureFinder(evidence),
    figureFinder(question),
    misplacedIn(text, evidence, language),
  ];
  const isPromised = (figure: Figure): boolean =>
    figure.kind !== "code" && readUse(text, figure) === "payout" && !limitOn(figure, readFigures(evidence), evidence);
  return !figures.some((figure) => (isCited(figure) ? isMisplaced(figure) : isAsked(figure) && isPromised(figure)));
}

function figuresIn(text: string, language: string): Figure[] {
  return readFigures(text).filter(({ start, end }) => {
    const isWord = /[a-z]/i.test(text.charAt(start)) && !/\d/.test(text.slice(start, end));
    return !isWord || (language === "en" && !COUNTS_POINTS.test(text.slice(end)));
  });
}

/** Where a sum lies against the highest "up to" of the clauses. Null when they set none. */
function limitOn(sum: Figure, stated: Figure[], evidence: string): "within" | "above" | null {
  const isLimit = ({ start }: Figure): boolean =>
    /\b(?:up to|limit|limited|maximum|most)\b[^.\d]*$/i.test(evidence.slice(Math.max(0, start - 40), start));
  const limits = stated.filter((figure) => figure.unit === sum.unit && isLimit(figure));
  if (!limits.length) return null;
  return limits.some(({ readings }) => Number(readings[0]) >= Number(sum.readings[0])) ? "within" : "above";
}

/** Periods in the words of another language, such as "zwei Wochen", are for the judge to read. */
function isSpelledOut(figure: Figure, evidence: string): boolean {
  const kindOf = (unit: string | null): unknown => measureOf({ ...figure, unit })?.kind;
  return (
    hasUnit(figure) &&
    languageOfMessage(evidence) !== "en" &&
    spelledOutUnits(evidence).map(kindOf).includes(kindOf(figure.unit))
  );
}

/** "£500 for locks" against "£500 for an alarm. £1,000 for locks.": the amount is there, and is that of something else. */
function misplacedIn(text: string, evidence: string, language: string): (figure: Figure) => boolean {
  const words = text.replace(/\d/g, " ");
  const [isClaimed, terms] = [figureFinder(text), language === "en" ? matterOf(words) : keyTerms(words, language)];
  const sentences = splitSentences(evidence).map(({ start, end }) => {
    const sentence = evidence.slice(start, end);
    return {
      states: figureFinder(sentence),
      figures: readFigures(sentence),
      shared: sharedTerms(terms, keyTerms(sentence, language)),
    };
  });
  return (figure) => {
    const held = new Set(sentences.flatMap(({ states, shared }) => (states(figure) ? shared : [])));
    return (
      hasUnit(figure) &&
      sentences.some(({ figures, shared }) => {
        const rivals = figures.filter(({ unit }) => unit === figure.unit);
        const isCloser = shared.length > held.size && [...held].every((term) => shared.includes(term));
        return rivals.length > 0 && !rivals.some(isClaimed) && isCloser;
      })
    );
  };
}
