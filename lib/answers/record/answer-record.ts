import type { Reader } from "@/lib/access/scopes";
import type { Instead, Intent } from "@/lib/answers/answer";
import type { Judge } from "@/lib/answers/checks/judge/judge";
import type { LookedUp } from "@/lib/answers/gather/look-up";
import type { GeneratorFailure, Tokens } from "@/lib/answers/models/ask-generator";
import type { Passage, SearchTrace } from "@/lib/search/passage";
import type { Strictness } from "@/lib/workspaces/settings";

/**
 * Why a written sentence was withheld, as told to the console and the writer. The last one occurs only in older stored
 * answers.
 */
export const OBJECTIONS = {
  "no-citation": "It cited nothing.",
  "unknown-citation": "It cited something that it had not been given.",
  amended: "It rested on wording that an amendment changes, and the amendment was not cited.",
  markup: "It held HTML or an image.",
  link: "It held a link or an address that is not in the cited clauses.",
  quotation: "Its quotation is not word for word in the cited clauses.",
  figure: "An amount, date, period or code in it is not in the cited clauses.",
  arithmetic: "Its sum or comparison is wrong.",
  "turned-round": "It turned an exclusion or a “not” round.",
  unsupported: "The judge found that the cited clauses do not bear it out.",
  "states-a-fact": "It cites nothing, and the judge could not confirm that it states no fact.",
  "judge-failed": "The judge failed or took too long, so it went unchecked.",
  language: "It is in a language that the judge cannot read.",
  "bare-verdict": "It was a bare yes or no.",
  "lead-in-withheld": "The sentence that introduced it was withheld.",
};

export type Objection = keyof typeof OBJECTIONS;

/** Why the answer is quoted although there is a generator. */
export type Fallback =
  GeneratorFailure | "nothing-usable" | "may-not-write" | "no-judge" | "language" | "disagreement" | "curated";

/** Each reason as the console words it, after "because". */
export const FALLBACKS: Record<Fallback, string> = {
  failed: "the AI model failed",
  "timed-out": "the AI model took too long",
  refused: "the AI model refused",
  "cut-off": "the AI model was cut off",
  "rate-limited": "the AI model was over its rate limit",
  "too-long": "the passages were too long for the AI model",
  malformed: "the AI model’s reply was not in the form asked for",
  "nothing-usable": "the written reply did not pass its checks",
  "may-not-write": "the AI model passed its trial only for picking quotes",
  "no-judge": "nothing was available to check a written answer",
  language: "a written answer cannot be checked in this language",
  disagreement: "two clauses disagree",
  curated: "a curated answer is given in its own words",
};

/**
 * Everything that went into an answer, as ids and numbers. It outlives the documents, so only `understood` may contain
 * their words. Records stored by an earlier release lack the optional fields.
 */
export type AnswerRecord = {
  reader: Pick<Reader, "customerId" | "groups" | "staff" | "day" | "product">;
  intent?: Intent;
  instead?: Instead;
  query: { turns: number; rewritten: boolean; language?: string };
  /**
   * The generator's reading of the message. It saw titles and earlier answers, so this is removed when a document is
   * deleted.
   */
  understood?: { question: string; searches: string[]; level: string | null };
  /** The writer asked for one more search or section. */
  lookedAgain?: true;
  /** The message followed up on a danger, or said that a step had not helped. */
  followsOn?: "danger" | "step";
  search: SearchTrace | null;
  passages: (Pick<Passage, "documentId" | "editionId" | "reason" | "linkedFrom" | "scores"> & {
    clauseIds: string[];
  })[];
  /** One for each written sentence that was sent or withheld. `sources` are 1-based indexes into `passages`. */
  checks: {
    sources: number[];
    objection: Objection | null;
    /** The judge's score, from 0 to 1. Null when a rule decided. */
    score?: number | null;
  }[];
  /** Whether the passages were enough to answer from. `odds` had to reach `needed`. */
  evidence?: { enough: boolean; strictness: Strictness; odds: number; needed: number };
  /** What the customer was asked to choose. */
  clarifying?: "product" | "period" | "fact" | "look-up" | "inputs";
  /** The look-up that was chosen for the message, and its result. */
  lookup?: { id: string; name: string; result: LookedUp["result"] };
  /** The curated answers whose questions were offered when the documents were silent. */
  offered?: Pick<Passage, "documentId" | "editionId">[];
  /** The ids of two clauses that disagree. */
  disagreement?: [string, string];
  /** The embedder and the reranker are named in `search`. */
  models: { generator: string | null; judge?: Pick<Judge, "name" | "kind"> | null };
  fallback: Fallback | null;
  /** The total, including `judgeTokens`. */
  tokens: Tokens;
  judgeTokens?: Tokens;
  /** The time from the question's arrival to the end of each step. */
  milliseconds: Partial<Record<"understood" | "searched" | "composed" | "firstSentence", number>>;
};
