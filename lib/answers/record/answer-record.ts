import { APICallError, type LanguageModelUsage, RetryError } from "ai";
import type { Reader } from "@/lib/access/scopes";
import type { Finding } from "@/lib/answers/checks/verify-claim";
import type { Judge, Ruling } from "@/lib/answers/judge/judge";
import type { Passage, SearchTrace } from "@/lib/search/passage";
import type { Strictness } from "@/lib/workspaces/settings";

/** Why a written sentence was withheld. Only answers from before there was a judge have "lead-in-withheld". */
export type Objection =
  | NonNullable<Finding["objection"]>
  | "no-citation"
  | "unknown-citation"
  | "bare-verdict"
  | "amended"
  | "lead-in-withheld";

/** Why the answer is quoted although there is a generator. With the last four it was not asked. */
export type Fallback =
  | "failed"
  | "timed-out"
  | "refused"
  | "cut-off"
  | "rate-limited"
  | "too-long"
  | "nothing-usable"
  | "no-judge"
  | "language"
  | "disagreement"
  | "curated";

type Tokens = { input: number; output: number };

/** All that went into an answer, as ids and numbers. It outlives the documents, so it holds none of their words.
 * Records that an earlier release stored lack the optional fields. */
export type AnswerRecord = {
  reader: Pick<Reader, "customerId" | "groups" | "staff" | "day" | "product">;
  query: { turns: number; rewritten: boolean };
  search: SearchTrace | null;
  passages: (Pick<Passage, "documentId" | "editionId" | "reason" | "linkedFrom" | "scores"> & {
    clauseIds: string[];
  })[];
  /** One for each sentence that the generator wrote. `sources` count the passages from 1. */
  checks: {
    sources: number[];
    objection: Objection | null;
    /** The judge's, from 0 to 1. Null when a rule decided. */
    score?: number | null;
    /** The sources that it cites instead, because they support it and its own do not. */
    repointedTo?: number[];
  }[];
  /** Whether the passages were enough to answer from. `odds` had to reach `needed`; `judged` is the judge's score. */
  evidence?: {
    enough: boolean;
    decidedBy: "search" | "judge";
    strictness: Strictness;
    odds: number;
    needed: number;
    judged: number | null;
  };
  /** What the customer was asked to choose. */
  clarifying?: "product" | "period";
  /** The curated answers whose questions were offered when the documents were silent. */
  offered?: Pick<Passage, "documentId" | "editionId">[];
  /** The ids of two clauses that disagree. */
  disagreement?: [string, string];
  /** The search trace names the others. */
  models: { generator: string | null; judge?: Pick<Judge, "name" | "kind"> | null };
  fallback: Fallback | null;
  /** The judge's are included, and given again by themselves. */
  tokens: Tokens;
  judgeTokens?: Tokens;
  /** Since the question came. */
  milliseconds: Partial<Record<"rewritten" | "searched" | "weighed" | "firstSentence" | "finished", number>>;
};

/** What the steps note while they work. */
export type Notes = { record: AnswerRecord; withheld: { text: string; reason: Objection }[]; startedAt: number };

export function startNotes({ customerId, groups, staff, day, product }: Reader, turns: number): Notes {
  const record: AnswerRecord = {
    reader: { customerId, groups, staff, day, product },
    query: { turns, rewritten: false },
    search: null,
    passages: [],
    checks: [],
    models: { generator: null, judge: null },
    fallback: null,
    tokens: { input: 0, output: 0 },
    judgeTokens: { input: 0, output: 0 },
    milliseconds: {},
  };
  return { record, withheld: [], startedAt: performance.now() };
}

export function noteTime({ record, startedAt }: Notes, moment: keyof AnswerRecord["milliseconds"]): void {
  record.milliseconds[moment] ??= Math.round(performance.now() - startedAt);
}

export function noteSearch(notes: Notes, { day, product }: Reader, trace: SearchTrace, passages: Passage[]): void {
  Object.assign(notes.record.reader, { day, product });
  notes.record.search = trace;
  notes.record.passages = passages.map(({ documentId, editionId, reason, linkedFrom, scores, excerpts }) => ({
    documentId,
    editionId,
    reason,
    linkedFrom,
    scores,
    clauseIds: excerpts.map(({ clause }) => clause.id),
  }));
  noteTime(notes, "searched");
}

export function noteTokens({ record }: Notes, usage: Pick<LanguageModelUsage, "inputTokens" | "outputTokens">): void {
  record.tokens.input += usage.inputTokens ?? 0;
  record.tokens.output += usage.outputTokens ?? 0;
}

export function noteRuling({ record }: Notes, { tokens = { input: 0, output: 0 } }: Ruling): void {
  for (const sum of [record.tokens, record.judgeTokens ?? []].flat()) {
    sum.input += tokens.input;
    sum.output += tokens.output;
  }
}

/** All that is shown of a generator's failure, since its message may repeat the key or the prompt. */
export function statusOf(error: unknown): number | undefined {
  const last = RetryError.isInstance(error) ? error.lastError : error;
  return APICallError.isInstance(last) ? last.statusCode : undefined;
}
