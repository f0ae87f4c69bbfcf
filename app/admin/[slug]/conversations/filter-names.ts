import type { AnswerFilter } from "@/lib/insights/answers/answer-filter";

/** What the two lists and their export take from the address. */
export const FILTER_NAMES = [
  "q",
  "from",
  "to",
  "outcome",
  "thumbs",
  "handoff",
  "withheld",
  "who",
  "customer",
  "held",
] as const satisfies (keyof AnswerFilter)[];

export type FilterValues = Partial<Record<(typeof FILTER_NAMES)[number], string>>;
