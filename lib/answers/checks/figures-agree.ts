import { keyTerms, sharedTerms } from "@/lib/answers/key-terms";
import { splitSentences } from "@/lib/clauses/split-sentences";
import type { Claim } from "./claim";
import { figureFinder } from "./find-figure";
import { type Measure, measureOf } from "./measure";
import { type Figure, PLACE, readFigures } from "./read-figures";
import { readUse } from "./read-use";
import { isWorkedOut } from "./work-out";

const hasUnit = ({ unit }: Figure): boolean => unit !== null && unit !== PLACE;
const measuresIn = (text: string): Measure[] => readFigures(text).flatMap((figure) => measureOf(figure) ?? []);

/** Whether each figure of a sentence is the clauses' own, or the customer's, or is worked out from the two. */
export function figuresAgree({ text, evidence, names = "", question = "" }: Claim, language: string): boolean {
  const [isCited, isNamed, isAsked] = [figureFinder(evidence), figureFinder(names), figureFinder(question)];
  // A word that is a number in English may be none in the sentence's language.
  const figures = readFigures(text).filter(({ start }) => language === "en" || !/[a-z]/.test(text.charAt(start)));
  return figures.every((figure) => {
    if (isCited(figure)) return !belongsElsewhere(figure, text, evidence, language);
    if (!hasUnit(figure) && isNamed(figure)) return true;
    const [use, measure] = [readUse(text, figure), measureOf(figure)];
    if (use === "rule") return false;
    if (!isAsked(figure)) {
      // "You lose 20 of them" leaves its unit to the question.
      const units = figure.unit ? [figure.unit] : readFigures(question).map(({ unit }) => unit);
      const results = units.flatMap((unit) => measureOf({ ...figure, unit }) ?? []);
      return results.some((result) => isWorkedOut(result, measuresIn(question), measuresIn(evidence)));
    }
    return use === "fact" || (measure !== null && isUnderALimit(measure, evidence));
  });
}

/** The customer's own sum can be promised only where the clauses name a larger one. */
function isUnderALimit({ kind, value }: Measure, evidence: string): boolean {
  return measuresIn(evidence).some((limit) => limit.kind === kind && limit.value >= value);
}

/** "£500 for locks" against "£500 for an alarm. £1,000 for locks.": the amount is there, and is that of something else. */
function belongsElsewhere(figure: Figure, text: string, evidence: string, language: string): boolean {
  if (!hasUnit(figure)) return false;
  const [isClaimed, terms] = [figureFinder(text), keyTerms(text.replace(/\d/g, " "), language)];
  const sentences = splitSentences(evidence).map(({ start, end }) => evidence.slice(start, end));
  const holders = sentences.filter((sentence) => figureFinder(sentence)(figure));
  const held = new Set(sharedTerms(terms, keyTerms(holders.join("\n"), language)));
  return sentences.some((sentence) => {
    const rivals = readFigures(sentence).filter(({ unit }) => unit === figure.unit);
    if (!rivals.length || rivals.some(isClaimed)) return false;
    const shared = sharedTerms(terms, keyTerms(sentence, language));
    return (
      shared.some((term) => !held.has(term)) &&
      shared.length > held.size &&
      [...held].every((term) => shared.includes(term))
    );
  });
}
