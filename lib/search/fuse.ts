import type { Candidate } from "./gather-candidates";
import { measureSignals, type Signals } from "./measure-signals";
import type { Scores } from "./passage";
import type { Question } from "./read-question";
import type { Stage } from "./search-options";

/**
 * Each signal's stage, and its worth for an English document and for any other, where the embedders are weaker.
 * docs/search.md says how the weights were chosen.
 */
const WEIGHTS: Record<keyof Signals, [stage: Stage, english: number, other: number]> = {
  cosine: ["vectors", 11, 8],
  keywordRank: ["keywords", 2, 3.6],
  keywordShare: ["keywords", 2, 8],
  relatedShare: ["related-words", 7, 7],
  phrases: ["phrases", 3.3, 5],
  topicCosine: ["history", 9, 5],
  topicKeywords: ["history", 2.6, 2.3],
  named: ["named-document", 4, 4],
  titleFit: ["named-document", 0.5, 0],
  titleFitBefore: ["named-document", 2.3, 2.3],
  addressed: ["own-documents", 4.5, 4.5],
  heading: ["structure", 0.7, 0.7],
  opening: ["structure", 0.4, 0.4],
  depth: ["structure", -1.2, -1],
  length: ["structure", 0.4, -0.7],
};

/** A passage gains this share of what it lacks to the best of its section: an answer tends to lie beside the best match. */
const SECTION_SHARE = 0.35;

export type Scored = Candidate & { signals: Signals; scores: Scores };

/** Ranks candidates by a weighted sum of what the index knows about each, best first. */
export function fuse(question: Question, candidates: Candidate[], without: readonly Stage[]): Scored[] {
  const measure = measureSignals(question);
  const weights = Object.entries(WEIGHTS).filter(([, [stage]]) => !without.includes(stage));
  const scored = candidates.map((candidate): Scored => {
    const { signals, keyword, cosine } = measure(candidate);
    const isEnglish = (candidate.source.language ?? "en") === "en";
    const final = weights.reduce(
      (sum, [name, [, english, other]]) => sum + (isEnglish ? english : other) * signals[name as keyof Signals],
      0,
    );
    return { ...candidate, signals, scores: { keyword, cosine, rerank: null, final } };
  });
  if (!without.includes("structure")) addSectionShare(scored);
  return scored.sort(byScore);
}

/** Ties go by place in the document, so that the order does not depend on how candidates were found. */
export function byScore(a: Scored, b: Scored): number {
  return b.scores.final - a.scores.final || a.passage - b.passage;
}

function addSectionShare(scored: Scored[]): void {
  const sectionOf = ({ source, section }: Scored): string => `${source.readingId} ${section}`;
  const bests = new Map<string, number>();
  for (const each of scored)
    bests.set(sectionOf(each), Math.max(bests.get(sectionOf(each)) ?? -Infinity, each.scores.final));
  for (const each of scored)
    each.scores.final += SECTION_SHARE * ((bests.get(sectionOf(each)) ?? 0) - each.scores.final);
}
