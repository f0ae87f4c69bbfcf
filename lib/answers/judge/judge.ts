/** `score` runs from 0, surely not, to 1. A local model spends no tokens. */
export type Ruling = { score: number; tokens?: { input: number; output: number } };

/** A ruling at or above this is a yes. */
export const YES = 0.5;

/** Both calls throw when the judge fails, takes too long or gives no verdict. */
export type Judge = {
  readonly name: string;
  readonly kind: "generator" | "local";
  reads(language: string): boolean;
  /** Whether the clauses, taken together, bear out all that the sentence says. */
  supports(asked: { question: string; clauses: string; sentence: string }): Promise<Ruling>;
  /** Whether the clauses hold the answer to the question. The best come first; `searched` is search's reading of it. */
  answers(asked: { question: string; searched: string; clauses: string[] }): Promise<Ruling>;
};
