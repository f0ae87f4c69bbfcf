import type { Lexicon, Related } from "@/lib/models/load-lexicon";
import { addSynonyms } from "./add-synonyms";
import { KeywordIndex } from "./keyword-index";
import { type Language, languageRules } from "./languages";
import type { Wording } from "./load-wording";
import { mendWords } from "./mend-words";
import { type Naming, nameDocuments } from "./name-documents";
import type { Query, Turn } from "./passage";
import type { Stage } from "./search-options";
import { splitQuestion } from "./split-question";
import { contentWords, termOf, wordsOf } from "./terms";

/** The question's own words find passages. The others mostly rank what was found, so a sample gives their weight. */
const DEEP = { among: Number.POSITIVE_INFINITY, found: 128 };
const SHALLOW = { among: 256, found: 12 };
const MOST_WORDS = 96;
const MOST_EXPANDED = 12;
const TOPIC_TURNS = 4;
const TOPIC_TURN_LENGTH = 300;

/** A text, and its distinct words that carry meaning. */
export type Probe = { text: string; words: string[] };

export type Question = Probe & {
  index: KeywordIndex;
  related: Map<string, Related[]>;
  /** Empty unless it asks several things. */
  parts: Probe[];
  /** The last turns, newest first. */
  topic: Probe | null;
  naming: Naming;
  /** What the customer's earlier questions named. */
  namedBefore: Naming;
};

/** Turns a customer's words into what the stages look for, reading the keyword index as far as that needs. */
export async function readQuestion(
  wording: Wording,
  query: Query,
  lexicon: Lexicon | null,
  without: readonly Stage[],
): Promise<Question> {
  const index = new KeywordIndex(wording);
  const history = query.standalone || without.includes("history") ? [] : (query.history ?? []);
  const given = query.standalone ?? query.question;
  const language = likeliestLanguage(given, index.languages);
  const probe = (text: string): Probe => ({ text, words: distinctWords(text, language) });

  const asked = probe(addSynonyms(given, wording.synonyms, language));
  const earlier = probe(
    history
      .filter(({ role }) => role === "user")
      .slice(-3)
      .reverse()
      .map(({ content }) => content)
      .join(" "),
  );
  await index.read({ words: asked.words, names: [...asked.words, ...earlier.words] }, DEEP);
  const mended = await mendWords(index, asked.words, lexicon, DEEP);
  const naming = nameDocuments(wording, index, without.includes("named-document") ? [] : asked.words);

  const spelt = asked.text.replace(/\p{L}+/gu, (word) => mended.get(word.toLowerCase())?.join(" ") ?? word);
  const unnamed = probe(withoutNames(spelt, naming.names));
  const question = unnamed.words.length ? unnamed : probe(spelt);
  const topic = history.length ? probe(topicText(history)) : null;
  const isEnglish = language === languageRules("en") && !without.includes("related-words");
  const related = relatedWords(question.words, isEnglish ? lexicon : null, index);
  const others = [...related.values()].flat().map(([word]) => word);
  await index.read({ words: [...question.words, ...others, ...(topic?.words ?? []), ...earlier.words] }, SHALLOW);

  const namedBefore = nameDocuments(wording, index, without.includes("named-document") ? [] : earlier.words);
  return { ...question, index, related, parts: splitQuestion(question.text).map(probe), topic, naming, namedBefore };
}

/** A question is too short for a language detector, so its small words decide, among the documents' languages and English. */
function likeliestLanguage(text: string, languages: Language[]): Language {
  const words = wordsOf(text);
  const smallWords = (language: Language): number => words.filter((word) => language.stopWords.has(word)).length;
  return [...languages, languageRules("en")].reduce((best, each) =>
    smallWords(each) > smallWords(best) ? each : best,
  );
}

function distinctWords(text: string, language: Language): string[] {
  return [...new Map(contentWords(text, language).map((word) => [termOf(word, language), word])).values()].slice(
    0,
    MOST_WORDS,
  );
}

/** Left in, a model number draws every stage to the cover and the specifications, where it is printed. */
function withoutNames(text: string, names: Set<string>): string {
  const isName = (token: string): boolean =>
    names.has(wordsOf(token).at(-1) ?? "") && /^[\p{Script=Latin}\P{L}]+$/u.test(token);
  return names.size
    ? text
        .split(/\s+/)
        .filter((token) => !isName(token))
        .join(" ")
    : text;
}

function topicText(history: Turn[]): string {
  return history
    .slice(-TOPIC_TURNS)
    .reverse()
    .map(({ content }) => content.slice(0, TOPIC_TURN_LENGTH))
    .join(" ");
}

/** For the words that weigh most. One that the lexicon lacks is tried without its ending. */
function relatedWords(words: string[], lexicon: Lexicon | null, index: KeywordIndex): Map<string, Related[]> {
  const english = languageRules("en");
  const entries = words.flatMap((word): [string, Related[]][] => {
    const stem = termOf(word, english);
    const related = [word, word.replace(/s$/, ""), stem, `${stem}e`].map((form) => lexicon?.get(form)).find(Boolean);
    return related ? [[word, related.filter(([other]) => !english.stopWords.has(other))]] : [];
  });
  return new Map(entries.sort(([a], [b]) => index.matches(b).weight - index.matches(a).weight).slice(0, MOST_EXPANDED));
}
