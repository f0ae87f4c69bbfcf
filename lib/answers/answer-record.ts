import { APICallError, type LanguageModelUsage, RetryError } from "ai";
import type { Reader } from "@/lib/access/scopes";
import type { Passage, SearchTrace } from "@/lib/search/passage";
import type { Fault } from "./checks/claim";

/** Why a written sentence was withheld. */
export type Objection = Fault | "no-citation" | "unknown-citation" | "bare-verdict" | "lead-in-withheld";

/** Why the generator's answer was not used. */
export type Fallback = "failed" | "timed-out" | "refused" | "cut-off" | "nothing-usable";

/** All that went into an answer, as ids and numbers. It outlives the documents, so it holds none of their words. */
export type AnswerRecord = {
  reader: Pick<Reader, "customerId" | "groups" | "staff" | "day" | "product">;
  query: { turns: number; rewritten: boolean };
  search: SearchTrace | null;
  passages: (Pick<Passage, "documentId" | "editionId" | "reason" | "linkedFrom" | "scores"> & {
    clauseIds: string[];
  })[];
  /** One for each sentence that the generator wrote. `sources` count the passages from 1. */
  checks: { sources: number[]; objection: Objection | null }[];
  /** The search trace names the others. */
  models: { generator: string | null };
  fallback: Fallback | null;
  tokens: { input: number; output: number };
  /** Since the question came. */
  milliseconds: Partial<Record<"rewritten" | "searched" | "firstSentence" | "finished", number>>;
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
    models: { generator: null },
    fallback: null,
    tokens: { input: 0, output: 0 },
    milliseconds: {},
  };
  return { record, withheld: [], startedAt: performance.now() };
}

export function noteTime({ record, startedAt }: Notes, moment: keyof AnswerRecord["milliseconds"]): void {
  record.milliseconds[moment] ??= Math.round(performance.now() - startedAt);
}

export function noteSearch(notes: Notes, trace: SearchTrace, passages: Passage[]): void {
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

export function noteTokens({ record }: Notes, usage: LanguageModelUsage): void {
  record.tokens.input += usage.inputTokens ?? 0;
  record.tokens.output += usage.outputTokens ?? 0;
}

/** All that is logged of a generator's failure, since its message may repeat the key or the prompt. */
export function statusOf(error: unknown): number | undefined {
  const last = RetryError.isInstance(error) ? error.lastError : error;
  return APICallError.isInstance(last) ? last.statusCode : undefined;
}
