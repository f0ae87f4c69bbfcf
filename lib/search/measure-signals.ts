import type { Candidate } from "./gather-candidates";
import { type Language, languageRules } from "./languages";
import { termsIn } from "./load-candidates";
import type { Scores } from "./passage";
import type { Question } from "./read-question";
import { heldWeight, highest, scoreQuestion, totalWeight } from "./score-keywords";
import { termOf, wordsOf } from "./terms";

/** A question with no more words than this leans on the conversation: "And how much?" */
const FEWEST_WORDS = 2;
/** In a document of a few passages, the last is hardly further in than the first. */
const FEWEST_PASSAGES = 8;
const USUAL_BYTES = 400;

export type Signals = {
  cosine: number;
  /** BM25 against the best passage's. */
  keywordRank: number;
  /** BM25 against all that the question could earn, which stays low when even the best passage matches badly. */
  keywordShare: number;
  relatedShare: number;
  /** The share of the question's neighbouring words that are neighbours in the passage too. */
  phrases: number;
  topicCosine: number;
  topicKeywords: number;
  /** Whether the question, or else the conversation, names the document outright. */
  named: number;
  titleFit: number;
  titleFitBefore: number;
  /** Whether the document is this customer's or their group's, and not everyone's. */
  addressed: number;
  /** The share of its heading that the question says. */
  heading: number;
  /** Whether it begins its clause. */
  opening: number;
  /** How far into its document it stands, from 0 to 1: the general rule comes before its special cases. */
  depth: number;
  length: number;
};

type Measured = { signals: Signals } & Pick<Scores, "keyword" | "cosine">;

/** Returns the function that measures one candidate against the question. */
export function measureSignals(question: Question): (candidate: Candidate) => Measured {
  const { index, words, topic, naming, namedBefore } = question;
  const { keywords, related, ofTopic } = scoreQuestion(question);
  const [bestKeywords, bestOfTopic, total] = [highest(keywords) || 1, highest(ofTopic) || 1, totalWeight(index, words)];
  const totalOfTopic = totalWeight(index, topic?.words ?? []);
  const askedTerms = new Set(words.flatMap((word) => index.termsOf(word)));
  const sequence = wordsOf(question.text);
  const askedIn = new Map<Language, string[]>();
  const leansOnTopic = topic !== null && words.length <= FEWEST_WORDS;
  // Naming another product drops the one that the conversation was about.
  const before = naming.names.size ? null : namedBefore;

  return ({ source, passage, parts, number, cosines, terms, heading, text }) => {
    const language = languageRules(source.language);
    const asked =
      askedIn.get(language) ?? sequence.map((word) => termOf(word, language)).filter((term) => askedTerms.has(term));
    askedIn.set(language, asked);
    const headingTerms = [...new Set(termsIn(heading, source))];
    const signals: Signals = {
      cosine: cosines?.question ?? 0,
      keywordRank: (keywords.get(number) ?? 0) / bestKeywords,
      keywordShare: (keywords.get(number) ?? 0) / total,
      relatedShare: (related.get(number) ?? 0) / total,
      phrases: sharedPairs(asked, terms),
      topicCosine: cosines?.topic ?? 0,
      topicKeywords: (ofTopic.get(number) ?? 0) / bestOfTopic,
      named: naming.named.get(source.readingId) ?? (before?.named.get(source.readingId) ?? 0) / 2,
      titleFit: naming.fit.get(source.readingId) ?? 0,
      titleFitBefore: before?.fit.get(source.readingId) ?? 0,
      addressed: source.addressed ? 1 : 0,
      heading: headingTerms.filter((term) => askedTerms.has(term)).length / (headingTerms.length || 1),
      opening: parts[0]?.start === 0 ? 1 : 0,
      depth: passage / Math.max(source.passageCount, FEWEST_PASSAGES),
      length: Math.log((Buffer.byteLength(text) + 30) / USUAL_BYTES),
    };
    return {
      signals,
      keyword: Math.max(
        heldWeight(index, words, number) / total,
        leansOnTopic ? heldWeight(index, topic.words, number) / totalOfTopic : 0,
      ),
      cosine: cosines && Math.max(cosines.question, leansOnTopic ? cosines.topic : -1),
    };
  };
}

function sharedPairs(asked: string[], terms: string[]): number {
  const isHeld = (first: string, second?: string): boolean => {
    for (let at = terms.indexOf(first); at >= 0; at = terms.indexOf(first, at + 1))
      if (terms[at + 1] === second) return true;
    return false;
  };
  return asked.slice(0, -1).filter((term, at) => isHeld(term, asked[at + 1])).length / Math.max(2, asked.length - 1);
}
