import { addTo } from "@/lib/base/collections";
import { type Signals, weigh } from "@/lib/base/linear-model";
import type { ScoreCard } from "@/lib/models/scores/score-card";
import type { MatchScores } from "@/lib/search/passage";
import type { ParsedQuery } from "@/lib/search/query/parse-query";
import { type Candidate, termsIn } from "@/lib/search/retrieve/retrieve-candidates";
import { highestScore, matchedWeight, scoreQuestion, totalWeight } from "@/lib/search/retrieve/score-keywords";
import { type LanguageRules, languageRules } from "@/lib/search/text/languages";
import { termOf, wordsOf } from "@/lib/search/text/terms";
import weights from "@/lib/search/weights.json";

export type FusedCandidate = Candidate & { signals: FuseSignals; scores: MatchScores };

/** Ranks candidates by a weighted sum of their signals, best first. `card` is the embedder's score card. */
export function fuse(question: ParsedQuery, candidates: Candidate[], card: ScoreCard | null): FusedCandidate[] {
  const measure = measureSignals(question, card);
  const scored = candidates.map((candidate): FusedCandidate => {
    const { signals, keyword, cosine } = measure(candidate);
    return { ...candidate, signals, scores: { keyword, cosine, rerank: null, final: weigh(weights.fuse, signals) } };
  });
  return scored.sort(byScore);
}

/**
 * Ties are broken by position in the document, so that the order does not depend on how the candidates were retrieved.
 */
export function byScore(a: FusedCandidate, b: FusedCandidate): number {
  return b.scores.final - a.scores.final || a.passage - b.passage;
}

/** A minimum length for the `depth` signal, so that the last passage of a tiny document does not count as deep. */
const FEWEST_PASSAGES = 8;
const USUAL = { bytes: 400, words: 5 };
/** Proximity: the greatest distance, in words, at which two words count as near each other. */
const NEAR = { question: 2, passage: 4 };

type FuseSignals = Signals<typeof weights.fuse>;

type Measured = { signals: FuseSignals } & Pick<MatchScores, "keyword" | "cosine">;

/** Returns a function that computes one candidate's ranking signals. */
function measureSignals(question: ParsedQuery, card: ScoreCard | null): (candidate: Candidate) => Measured {
  const { index, words, topic, naming, namedBefore } = question;
  const { keywords, related, ofTopic } = scoreQuestion(question);
  const [bestKeywords, bestOfTopic, total] = [
    highestScore(keywords) || 1,
    highestScore(ofTopic) || 1,
    totalWeight(index, words),
  ];
  const askedTerms = new Set(words.flatMap((word) => index.termsOf(word)));
  const sequence = wordsOf(question.text);
  const askedIn = new Map<LanguageRules, string[]>();
  const carried = topic?.share ?? 0;
  const wordiness = Math.log((1 + words.length) / (1 + USUAL.words));
  // If the question names a document, the one that the conversation named earlier is dropped.
  const before = naming.names.size ? null : namedBefore;

  return ({ reading, passage, number, cosines, terms, heading, text }) => {
    const language = languageRules(reading.language);
    const asked =
      askedIn.get(language) ?? sequence.map((word) => termOf(word, language)).filter((term) => askedTerms.has(term));
    askedIn.set(language, asked);
    const headingTerms = [...new Set(termsIn(heading, reading))];
    const [cosine = 0, topicCosine = 0] = cosines && card ? [cosines.question, cosines.topic].map(card.scale) : [];
    const places = new Map<string, number[]>();
    for (const [at, term] of terms.entries()) if (askedTerms.has(term)) addTo(places, term, at);
    const keywordRank = (keywords.get(number) ?? 0) / bestKeywords;
    const held = matchedWeight(index, words, number) / total;
    const length = Math.log((Buffer.byteLength(text) + 30) / USUAL.bytes);
    const signals: FuseSignals = {
      cosine,
      // BM25 relative to the best passage.
      keywordRank,
      // BM25 relative to the question's total weight. This stays low when even the best passage matches badly.
      keywordShare: (keywords.get(number) ?? 0) / total,
      held,
      relatedShare: (related.get(number) ?? 0) / total,
      // The share of the question's bigrams that the passage has too.
      phrases: sharedPairs(asked, places, 1, (gap) => gap === 1),
      nearWords: sharedPairs(asked, places, NEAR.question, (gap) => gap !== 0 && Math.abs(gap) <= NEAR.passage),
      // Keyword matches are more reliable for a long question.
      wordyKeywords: wordiness * keywordRank,
      topicCosine: carried * topicCosine,
      topicKeywords: (carried * (ofTopic.get(number) ?? 0)) / bestOfTopic,
      // A reply to a person's question says little by itself, so its cosine gets a separate weight.
      replyCosine: carried === 1 ? cosine : 0,
      // Whether the question, or else the conversation, names the document outright.
      named: naming.named.get(reading.readingId) ?? (before?.named.get(reading.readingId) ?? 0) / 2,
      titleFitBefore: before?.fit.get(reading.readingId) ?? 0,
      // Whether the document is addressed to this customer or their group, and not to everyone.
      addressed: reading.addressed ? 1 : 0,
      // The share of the heading's terms that are in the question.
      heading: headingTerms.filter((term) => askedTerms.has(term)).length / (headingTerms.length || 1),
      // Relative position in the document. A general rule usually comes before its special cases.
      depth: passage / Math.max(reading.passageCount, FEWEST_PASSAGES),
      length,
      foreignLength: (reading.language ?? "en") === "en" ? 0 : length,
      figure: Number(/\d/.test(text)),
    };
    return { signals, keyword: held, cosine: cosines && card?.reads(reading.language) ? cosine : null };
  };
}

/**
 * The share of the question's word pairs, at most `apart` words apart, whose positions in the passage satisfy `isNear`.
 */
function sharedPairs(
  asked: string[],
  places: Map<string, number[]>,
  apart: number,
  isNear: (gap: number) => boolean,
): number {
  let shared = 0;
  for (const [at, word] of asked.entries()) {
    const firsts = places.get(word);
    for (const next of firsts ? asked.slice(at + 1, at + 1 + apart) : [])
      if (places.get(next)?.some((second) => firsts?.some((first) => isNear(second - first)))) shared++;
  }
  return shared / Math.max(2, asked.length - 1) / apart;
}
