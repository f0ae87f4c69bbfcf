import type { Lexicon, Related } from "@/lib/models/load-lexicon";
import type { SearchWording } from "@/lib/search/load-wording";
import type { Query } from "@/lib/search/passage";
import { KeywordIndex, type PostingsDepth } from "@/lib/search/retrieve/keyword-index";
import { type LanguageRules, languageRules } from "@/lib/search/text/languages";
import { contentWords, termOf, wordsOf } from "@/lib/search/text/terms";
import type { CarriedTopic } from "./carry-topic";
import { matchTitles, namedReadings, type TitleMatches, withoutNames } from "./match-titles";

/**
 * The question's own words retrieve passages, so their postings are read deeply. Other words mostly rank, so a sample
 * is enough.
 */
const DEEP = { among: Number.POSITIVE_INFINITY, found: 128 };
const SHALLOW = { among: 256, found: 12 };
const MOST_WORDS = 96;

/** A text and its distinct content words. */
type Tokenised = { text: string; words: string[] };

export type ParsedQuery = Tokenised & {
  index: KeywordIndex;
  related: Map<string, Related[]>;
  topic: (CarriedTopic & Tokenised) | null;
  naming: TitleMatches;
  /** The documents that the customer's earlier questions named. */
  namedBefore: TitleMatches;
};

/**
 * Turns a customer's message into the query that later steps use: adds synonyms, corrects typos, detects documents'
 * names, and finds related words. It loads the keyword postings that these need.
 */
export async function parseQuery(
  wording: SearchWording,
  query: Query,
  carried: CarriedTopic | null,
  lexicon: Lexicon | null,
): Promise<ParsedQuery> {
  const index = new KeywordIndex(wording);
  const history = query.history ?? [];
  const given = query.question;
  const language = likeliestLanguage(given, index.languages);
  const tokenise = (text: string): Tokenised => ({ text, words: distinctWords(text, language) });

  const asked = tokenise(addSynonyms(given, wording.synonyms, language));
  const earlier = tokenise(
    history
      .filter(({ role }) => role === "user")
      .slice(-3)
      .reverse()
      .map(({ content }) => content)
      .join(" "),
  );
  await index.read({ words: asked.words, names: [...asked.words, ...earlier.words] }, DEEP);
  const corrected = await correctTypos(index, asked.words, lexicon, DEEP);
  const naming = matchTitles(wording, index, asked.words);

  // A correction that is no real word matched only by its stem. It helps keyword search, but is kept out of the models'
  // text.
  const respell = (word: string, meant = corrected.get(word.toLowerCase())): string =>
    meant?.every((each) => lexicon?.has(each)) ? meant.join(" ") : word;
  const spelt = asked.text.replace(/\p{L}+/gu, (word) => respell(word));
  const { text, words } = [withoutNames(spelt, naming), spelt].map(tokenise).find(({ words }) => words.length) ?? asked;
  const question = { text, words: words.flatMap((word) => corrected.get(word) ?? word) };
  const topic = carried && { ...carried, ...tokenise(carried.text) };
  const isEnglish = language === languageRules("en");
  const related = relatedWords(question.words, isEnglish ? lexicon : null, index);
  const others = [...related.values()].flat().map(([word]) => word);
  await index.read({ words: [...question.words, ...others, ...(topic?.words ?? []), ...earlier.words] }, SHALLOW);

  const theirs = [...wording.readings.values()].filter(({ addressed }) => addressed);
  index.focusOn(naming.named.size ? namedReadings(wording, naming) : theirs);
  const namedBefore = matchTitles(wording, index, earlier.words);
  return { ...question, index, related, topic, naming, namedBefore };
}

/**
 * A question is too short for a language detector. Counts stop words instead, among the documents' languages and
 * English.
 */
function likeliestLanguage(text: string, languages: LanguageRules[]): LanguageRules {
  const words = wordsOf(text);
  const smallWords = (language: LanguageRules): number => words.filter((word) => language.stopWords.has(word)).length;
  return [...languages, languageRules("en")].reduce((best, each) =>
    smallWords(each) > smallWords(best) ? each : best,
  );
}

function distinctWords(text: string, language: LanguageRules): string[] {
  return [...new Map(contentWords(text, language).map((word) => [termOf(word, language), word])).values()].slice(
    0,
    MOST_WORDS,
  );
}

const MOST_ADDED = 8;

/**
 * Appends the workspace's synonyms for phrases in the question, whatever their inflection or hyphenation. They go into
 * the question's text, so that keyword search, vector search and the reranker all see them.
 */
function addSynonyms(question: string, synonyms: string[][], language: LanguageRules): string {
  const stemmed = (text: string): string =>
    wordsOf(text.replace(/\p{Pd}/gu, " "))
      .map((word) => termOf(word, language))
      .join(" ");
  const asked = ` ${stemmed(question)} `;
  const says = (phrase: string): boolean => stemmed(phrase) !== "" && asked.includes(` ${stemmed(phrase)} `);
  const phrases = synonyms.filter((set) => set.some(says)).flatMap((set) => set.filter((phrase) => !says(phrase)));
  return phrases.length ? `${question} (${[...new Set(phrases)].slice(0, MOST_ADDED).join(", ")})` : question;
}

const SHORTEST_TYPO = 5;
const LONGEST_TYPO = 30;
const MOST_TYPOS = 4;
const SHORTEST_HALF = 4;
const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];

/**
 * Corrects words that are in neither the reader's documents nor the lexicon. The correction is the documents' commonest
 * word at edit distance 1, or else two words that were run together.
 */
async function correctTypos(
  index: KeywordIndex,
  words: string[],
  lexicon: Lexicon | null,
  depth: PostingsDepth,
): Promise<Map<string, string[]>> {
  const frequency = (word: string): number => index.matches(word).frequency;
  const isSuspect = (word: string): boolean =>
    word.length >= SHORTEST_TYPO &&
    word.length <= LONGEST_TYPO &&
    /^\p{L}+$/u.test(word) &&
    !frequency(word) &&
    !findInLexicon(lexicon, word);
  const guesses = words
    .filter(isSuspect)
    .slice(0, MOST_TYPOS)
    .map((word) => ({ word, edits: singleEditsOf(word), splits: splitsOf(word) }));
  await index.read({ words: guesses.flatMap(({ edits, splits }) => [...edits, ...splits.flat()]) }, depth);

  const corrected = new Map<string, string[]>();
  for (const { word, edits, splits } of guesses) {
    // Several edits can share one stem. The one that the lexicon knows is the likeliest spelling.
    const rank = (edit: string): number => frequency(edit) + (lexicon?.has(edit) ? 0.5 : 0);
    const [edit] = edits.filter(frequency).sort((a, b) => rank(b) - rank(a));
    const meant = edit ? [edit] : splits.find((halves) => halves.every(frequency));
    if (meant) corrected.set(word, meant);
  }
  return corrected;
}

/**
 * Every transposition, deletion, insertion and substitution of one letter. The first letter is kept, as it is seldom
 * wrong.
 */
function singleEditsOf(word: string): string[] {
  const edits = new Set<string>();
  for (let at = 1; at <= word.length; at++) {
    const [head, tail] = [word.slice(0, at), word.slice(at)];
    edits.add(head + tail.slice(1, 2) + tail.slice(0, 1) + tail.slice(2)).add(head + tail.slice(1));
    for (const letter of LETTERS) edits.add(head + letter + tail).add(head + letter + tail.slice(1));
  }
  return [...edits];
}

function splitsOf(word: string): string[][] {
  const count = Math.max(0, word.length - 2 * SHORTEST_HALF + 1);
  return Array.from({ length: count }, (_, at) => [word.slice(0, at + SHORTEST_HALF), word.slice(at + SHORTEST_HALF)]);
}

const MOST_EXPANDED = 12;

const english = languageRules("en");

/** A word's related words. A word that the lexicon lacks is also tried without its ending. */
function findInLexicon(lexicon: Lexicon | null, word: string): Related[] | undefined {
  const stem = termOf(word, english);
  return [word, word.replace(/s$/, ""), stem, `${stem}e`].map((form) => lexicon?.get(form)).find(Boolean);
}

/** Query expansion: the lexicon's related words for each of the question's rarest words. */
function relatedWords(words: string[], lexicon: Lexicon | null, index: KeywordIndex): Map<string, Related[]> {
  const entries = words.flatMap((word): [string, Related[]][] => {
    const related = findInLexicon(lexicon, word);
    return related ? [[word, related.filter(([other]) => !english.stopWords.has(other))]] : [];
  });
  return new Map(entries.sort(([a], [b]) => index.matches(b).weight - index.matches(a).weight).slice(0, MOST_EXPANDED));
}
