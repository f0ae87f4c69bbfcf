import { type Notes, noteRuling, noteTime, statusOf } from "@/lib/answers/answer-record";
import type { Judge } from "@/lib/answers/judge/judge";
import { keyTerms } from "@/lib/answers/key-terms";
import { headingsOf } from "@/lib/answers/wording-of";
import { log } from "@/lib/base/log";
import type { Passage, Query } from "@/lib/search/passage";
import type { Strictness } from "@/lib/workspaces/settings";
import { isOffTopic } from "./is-off-topic";
import { topicOf } from "./nearest-topics";

export type Weighing = {
  query: Query;
  passages: Passage[];
  language: string;
  judge: Judge | null;
  strictness: Strictness;
};

/** The log-odds that an answer needs. Declining a question that the documents answer is the worse fault. */
const NEEDED: Record<Strictness, number> = { lenient: -1.5, balanced: -0.7, strict: 0 };
/** What the judge's log-odds count for. A chat model says only yes or no, which is taken for this much. */
const JUDGE = { weight: 0.41, sure: 10 };
/** Search's log-odds from the best cosine. The conversation pulls a follow-up to its topic, whatever it asks. */
const SEARCH = { cosine: 6.2, base: -1.76, followUp: -0.76 };

/** Whether the passages are enough to answer from, by search's scores and the judge's reading of the best of them. */
export async function weighEvidence(weighing: Weighing, notes: Notes): Promise<boolean> {
  const { query, passages, strictness } = weighing;
  const found = passages.filter(({ scores }) => scores !== null);
  const isOpen = !isOffTopic(found) && !namesATopic(query.question, found);
  const judged = isOpen ? await askJudge(weighing, found, notes) : null;
  const verdict = judged === null ? 0 : Math.max(-JUDGE.sure, Math.min(JUDGE.sure, Math.log(judged / (1 - judged))));
  const odds = oddsFromSearch(query, found) + JUDGE.weight * verdict;
  const needed = NEEDED[strictness];
  const enough = isOpen ? odds >= needed : !isOffTopic(found);
  notes.record.evidence = { enough, decidedBy: judged === null ? "search" : "judge", strictness, odds, needed, judged };
  noteTime(notes, "weighed");
  return enough;
}

/** With no embedder there is nothing to weigh, and the keywords' floor has decided. */
function oddsFromSearch({ history, standalone }: Query, found: Passage[]): number {
  const cosines = found.flatMap(({ scores }) => scores?.cosine ?? []);
  if (!cosines.length) return 0;
  return SEARCH.base + SEARCH.cosine * Math.max(...cosines) + (history?.length && !standalone ? SEARCH.followUp : 0);
}

/** A message that is a heading, as a suggested topic is, asks for what stands under it. */
function namesATopic(message: string, found: Passage[]): boolean {
  const termsOf = (text: string, { language }: Passage): string => [...keyTerms(text, language)].sort().join(" ");
  return found.some((passage) => termsOf(message, passage) === (termsOf(topicOf(passage) ?? "", passage) || null));
}

/** Null when there is no judge for the language, or it fails. Search then decides alone. */
async function askJudge({ query, language, judge }: Weighing, found: Passage[], notes: Notes): Promise<number | null> {
  if (!judge || ![language, found[0]?.language ?? "en"].every(judge.reads)) return null;
  const clauses = found.map((passage) => `${headingsOf(passage)}\n${passage.text}`.trim());
  try {
    const ruling = await judge.answers({ question: query.standalone ?? query.question, clauses });
    noteRuling(notes, ruling);
    notes.record.models.judge = { name: judge.name, kind: judge.kind };
    return ruling.score;
  } catch (error) {
    log.warn({ model: judge.name, status: statusOf(error) }, "The judge gave no verdict, so search decides on silence");
    return null;
  }
}
