import { optionalHeading } from "@/lib/clauses/optional-heading";
import { type Candidate, termsIn } from "./gather-candidates";
import { languageRules } from "./languages";
import type { Scores } from "./passage";
import type { Question } from "./read-question";
import { heldShare, highest, scoreRelatedWords, scoreWords, totalWeight } from "./score-keywords";
import { termOf, wordsOf } from "./terms";

/** A question with no more words than this leans on the conversation: "And how much?" */
const FEWEST_WORDS = 2;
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
  length: number;
  /** Whether it stands under a heading of optional cover, which the customer may not have bought. */
  optional: number;
};

type Measured = { signals: Signals } & Pick<Scores, "keyword" | "cosine">;

/** Returns the function that measures one candidate against the question. */
export function measureSignals(question: Question): (candidate: Candidate) => Measured {
  const { index, words, topic, naming, namedBefore } = question;
  const keywords = scoreWords(index, words);
  const related = scoreRelatedWords(index, question.related);
  const ofTopic = scoreWords(index, topic?.words ?? []);
  const [bestKeywords, bestOfTopic, total] = [highest(keywords) || 1, highest(ofTopic) || 1, totalWeight(index, words)];
  const askedTerms = new Set(words.flatMap((word) => index.termsOf(word)));
  const sequence = wordsOf(question.text);
  const leansOnTopic = topic !== null && words.length <= FEWEST_WORDS;
  // Naming another product drops the one that the conversation was about.
  const before = naming.names.size ? null : namedBefore;

  return ({ source, number, cosines, terms, heading, context, text }) => {
    const language = languageRules(source.language);
    const asked = sequence.map((word) => termOf(word, language)).filter((term) => askedTerms.has(term));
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
      length: Math.log((Buffer.byteLength(text) + 30) / USUAL_BYTES),
      optional: optionalHeading([context]) && !optionalHeading([question.text]) ? 1 : 0,
    };
    return {
      signals,
      keyword: Math.max(heldShare(index, words, number), leansOnTopic ? heldShare(index, topic.words, number) : 0),
      cosine: cosines && Math.max(cosines.question, leansOnTopic ? cosines.topic : -1),
    };
  };
}

function sharedPairs(asked: string[], terms: string[]): number {
  const pairsOf = (sequence: string[]): string[] => sequence.slice(1).map((term, at) => `${sequence[at]} ${term}`);
  const held = new Set(pairsOf(terms));
  return pairsOf(asked).filter((pair) => held.has(pair)).length / Math.max(2, asked.length - 1);
}
