import type { Judge } from "@/lib/answers/judge/judge";
import { keyTerms } from "@/lib/answers/key-terms";
import type { AnswerRecord } from "@/lib/answers/record/answer-record";
import type { Passage, Query } from "@/lib/search/passage";
import type { Strictness } from "@/lib/workspaces/settings";
import { isOffTopic } from "./is-off-topic";
import { topicOf } from "./nearest-topics";
import { oddsFromSearch } from "./odds-from-search";

type Weighing = {
  query: Query;
  /** The question as search read it. */
  searched: string;
  language: string;
  judge: Judge | null;
  strictness: Strictness;
};

/** The log-odds that an answer needs. Declining a question that the documents answer is the worse fault. */
const NEEDED: Record<Strictness, number> = { lenient: -1.8, balanced: -0.6, strict: 0.4 };
/** What the judge's log-odds count for. `sure` is the most that they count as. */
const JUDGE = { weight: 0.45, sure: 12 };

/** Whether the passages are enough to answer from, by search's scores and the judge's reading of the best of them. */
export async function weighEvidence(passages: Passage[], weighing: Weighing): Promise<AnswerRecord["evidence"]> {
  const { query, strictness } = weighing;
  const found = passages
    .filter(({ scores }) => scores !== null)
    .sort((a, b) => (b.scores?.final ?? 0) - (a.scores?.final ?? 0));
  const isOpen = !isOffTopic(found) && !namesATopic(query.question, found);
  const judged = isOpen ? await askJudge(weighing, found) : null;
  const verdict = judged === null ? 0 : Math.max(-JUDGE.sure, Math.min(JUDGE.sure, Math.log(judged / (1 - judged))));
  const odds = oddsFromSearch(query, found) + JUDGE.weight * verdict;
  const needed = NEEDED[strictness];
  const enough = isOpen ? odds >= needed : !isOffTopic(found);
  return { enough, decidedBy: judged === null ? "search" : "judge", strictness, odds, needed, judged };
}

/** A message that is a heading, as a suggested topic is, asks for what stands under it. */
function namesATopic(message: string, found: Passage[]): boolean {
  const termsOf = (text: string, { language }: Passage): string => [...keyTerms(text, language)].sort().join(" ");
  return found.some((passage) => termsOf(message, passage) === (termsOf(topicOf(passage) ?? "", passage) || null));
}

/** Null when there is no local judge for the language, or it fails. Search then decides alone. */
async function askJudge({ searched, language, judge }: Weighing, found: Passage[]): Promise<number | null> {
  if (judge?.kind !== "local" || ![language, found[0]?.language ?? "en"].every(judge.reads)) return null;
  const clauses = found.map((passage) => `${passage.excerpts[0]?.clause.path.at(-1) ?? ""}\n${passage.text}`.trim());
  return (await judge.answers({ searched, clauses })).score;
}
