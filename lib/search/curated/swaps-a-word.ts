import { wordsByTerm } from "@/lib/search/gist/gist";
import { languageOfMessage } from "@/lib/search/language-of-message";
import { wordsOf } from "@/lib/search/terms";

/** The share of their words, small ones included, that two questions built alike have in common. */
const SAME_FRAME = 0.66;
/** Stop lists drop these, though each turns a question into another. */
const PIVOTS = [
  /n['’]t\b|\b(?:not|never|cannot|without|nicht|kein\p{L}*|pas|nunca)\b/iu,
  /\bwhen\b/i,
  /\bwhy\b/i,
  /\bwho\b/i,
];

/** `known` are the stems of all that the curated answer says, its questions included. */
export type Wording = { question: string; known: Set<string> };

/** The words of a question that carry meaning and are not among the known ones. */
export function newWords(question: string, known: Set<string>, language: string): string[] {
  return [...wordsByTerm(question, language)].filter(([term]) => !known.has(term)).map(([, word]) => word);
}

/** "How do I renew my policy?" for "How do I cancel my policy?": an embedder finds them alike for their frame alone. */
export function swapsAWord(asked: string, { question, known }: Wording): boolean {
  const [some, others] = [wordsOf(asked), wordsOf(question)];
  const shared = others.filter((word) => some.includes(word)).length;
  if ((2 * shared) / (some.length + others.length) < SAME_FRAME) return false;
  return newWords(asked, known, languageOfMessage(question)).length > 0;
}

/** "What is not covered?" for "What is covered?", which have the very same terms. */
export function turnsOnASmallWord(asked: string, { question }: Wording): boolean {
  const language = languageOfMessage(question);
  const termsOf = (text: string): string => {
    const rest = PIVOTS.reduce((left, pivot) => left.replace(pivot, ""), text);
    return [...wordsByTerm(rest, language).keys()].sort().join();
  };
  return termsOf(asked) === termsOf(question) && PIVOTS.some((pivot) => pivot.test(asked) !== pivot.test(question));
}

/** "Sweden" for "Norway", or "E25" for "E24": nothing is nearer to an embedder, and nothing is more surely another question. */
export function namesAnother(asked: string, { question, known }: Wording): boolean {
  const language = languageOfMessage(question);
  // German, and a question in title case, give capitals to words that are no names.
  const hasProperNames = language !== "de" && / \p{Ll}/u.test(question);
  const names = question.match(hasProperNames ? /(?<=[\p{L},] )\p{Lu}\p{L}+|\S*\d\S*/gu : /\S*\d\S*/gu) ?? [];
  const said = wordsByTerm(asked, language);
  const isLost = (name: string): boolean => [...wordsByTerm(name, language).keys()].some((term) => !said.has(term));
  return names.some(isLost) && newWords(asked, known, language).length > 0;
}
