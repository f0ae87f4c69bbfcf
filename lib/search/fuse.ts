import { type Candidate, termsIn } from "./gather-candidates";
import { languageRules } from "./languages";
import type { Scores } from "./passage";
import type { Question } from "./read-question";
import { highest, scoreRelatedWords, scoreWords, totalWeight } from "./score-keywords";
import type { Stage } from "./search-options";
import { termOf, wordsOf } from "./terms";

/** What each signal is worth, and the stage that it belongs to. docs/search.md says how the weights were chosen. */
const SIGNALS = {
  cosine: [9.7, "vectors"],
  /** Takes back part of the cosine outside English, where the embedders are weaker. */
  foreignCosine: [-4, "vectors"],
  /** BM25 against the best passage's, and against all that the question could earn. */
  keywordRank: [2.6, "keywords"],
  keywordShare: [1.9, "keywords"],
  relatedShare: [5.1, "related-words"],
  /** The share of the question's neighbouring words that are neighbours in the passage too. */
  phrases: [3.2, "phrases"],
  topicCosine: [5, "history"],
  topicKeywords: [1.9, "history"],
  named: [5, "named-document"],
  titleFit: [0.3, "named-document"],
  titleFitBefore: [2.3, "named-document"],
  addressed: [1.5, "own-documents"],
  /** The share of its heading that the question says. */
  heading: [0.7, "structure"],
  length: [0.7, "structure"],
} satisfies Record<string, [number, Stage]>;

/** A passage gains this share of the best score in its section: an answer tends to lie beside the best match. */
const SECTION_SHARE = 0.2;
/** A question with no more words than this leans on the conversation: "And how much?" */
const FEWEST_WORDS = 2;

export type Signals = Record<keyof typeof SIGNALS, number>;
export type Scored = Candidate & { signals: Signals; scores: Scores };

/** Ranks candidates by a weighted sum of what the index knows about each, best first. */
export function fuse(question: Question, candidates: Candidate[], without: readonly Stage[]): Scored[] {
  const measure = measurer(question);
  const weights = Object.entries(SIGNALS).filter(([, [, stage]]) => !without.includes(stage));
  const scored = candidates.map((candidate): Scored => {
    const { signals, keyword, cosine } = measure(candidate);
    const final = weights.reduce((sum, [name, [weight]]) => sum + weight * signals[name as keyof Signals], 0);
    return { ...candidate, signals, scores: { keyword, cosine, rerank: null, final } };
  });
  if (!without.includes("structure")) addSectionShare(scored);
  return scored.sort(byScore);
}

/** Ties go by place in the document, so that the order does not depend on how candidates were found. */
export function byScore(a: Scored, b: Scored): number {
  return b.scores.final - a.scores.final || a.passage - b.passage;
}

type Measured = { signals: Signals } & Pick<Scores, "keyword" | "cosine">;

function measurer(question: Question): (candidate: Candidate) => Measured {
  const { index, words, topic, naming, namedBefore } = question;
  const [keywords, related, ofTopic] = [
    scoreWords(index, words),
    scoreRelatedWords(index, question.related),
    scoreWords(index, topic?.words ?? []),
  ];
  const [bestKeywords, bestOfTopic, total] = [highest(keywords) || 1, highest(ofTopic) || 1, totalWeight(index, words)];
  const isKept = new Set(words.flatMap((word) => index.termsOf(word)));
  const sequence = wordsOf(question.text);
  const leansOnTopic = topic !== null && words.length <= FEWEST_WORDS;
  const heldShare = (some: string[], number: number): number =>
    totalWeightHeld(some, number) / totalWeight(index, some);
  const totalWeightHeld = (some: string[], number: number): number =>
    some
      .map((word) => index.matches(word))
      .reduce((sum, { weight, passages }) => sum + (passages.has(number) ? weight : 0), 0);

  return ({ source, number, cosines, terms, heading, text }) => {
    const language = languageRules(source.language);
    const asked = sequence.map((word) => termOf(word, language)).filter((term) => isKept.has(term));
    const headingTerms = [...new Set(termsIn(heading, source))];
    const signals: Signals = {
      cosine: cosines?.question ?? 0,
      foreignCosine: (source.language ?? "en") === "en" ? 0 : (cosines?.question ?? 0),
      keywordRank: (keywords.get(number) ?? 0) / bestKeywords,
      keywordShare: (keywords.get(number) ?? 0) / total,
      relatedShare: (related.get(number) ?? 0) / total,
      phrases: sharedPairs(asked, terms),
      topicCosine: cosines?.topic ?? 0,
      topicKeywords: (ofTopic.get(number) ?? 0) / bestOfTopic,
      named:
        naming.named.get(source.readingId) ??
        (naming.names.size ? 0 : (namedBefore.named.get(source.readingId) ?? 0) / 2),
      titleFit: naming.fit.get(source.readingId) ?? 0,
      titleFitBefore: naming.names.size ? 0 : (namedBefore.fit.get(source.readingId) ?? 0),
      addressed: source.addressed ? 1 : 0,
      heading: headingTerms.filter((term) => isKept.has(term)).length / (headingTerms.length || 1),
      length: Math.log(Buffer.byteLength(text) + 30),
    };
    return {
      signals,
      keyword: Math.max(heldShare(words, number), leansOnTopic ? heldShare(topic.words, number) : 0),
      cosine: cosines && Math.max(cosines.question, leansOnTopic ? cosines.topic : -1),
    };
  };
}

function sharedPairs(asked: string[], terms: string[]): number {
  const pairsOf = (sequence: string[]): string[] => sequence.slice(1).map((term, at) => `${sequence[at]} ${term}`);
  const held = new Set(pairsOf(terms));
  return pairsOf(asked).filter((pair) => held.has(pair)).length / Math.max(2, asked.length - 1);
}

function addSectionShare(scored: Scored[]): void {
  const sectionOf = ({ source, section }: Scored): string => `${source.readingId} ${section}`;
  const bests = new Map<string, number>();
  for (const each of scored) bests.set(sectionOf(each), Math.max(bests.get(sectionOf(each)) ?? 0, each.scores.final));
  for (const each of scored)
    each.scores.final += SECTION_SHARE * ((bests.get(sectionOf(each)) ?? 0) - each.scores.final);
}
