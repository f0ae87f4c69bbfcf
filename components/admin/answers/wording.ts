import type { AnswerOutcome, Intent } from "@/lib/answers/answer";
import type { AnswerRecord } from "@/lib/answers/record/answer-record";
import { ANY_CUSTOMER } from "@/lib/evaluation/saved/any-customer";
import type { AskedBy } from "@/lib/insights/answers/answer-filter";
import type { AnswerReport } from "@/lib/insights/answers/answer-report";
import type { ListedAnswer } from "@/lib/insights/answers/list-answers";
import type { Passage } from "@/lib/search/passage";

export const OUTCOMES: Record<AnswerOutcome, string> = {
  answered: "Answered",
  not_found: "Not in the documents",
  clarify: "Asked back",
};

export const INTENT_NAMES: Record<Intent, string> = {
  question: "A question",
  small_talk: "Small talk",
  person: "A wish for a person",
  danger: "Danger",
  distress: "Distress",
  complaint: "A complaint",
  record: "Their own order, claim or account",
};

/** A question that was left to a person is stored as `not_found`, so `steppedAside` tells the two apart. */
export function nameOutcome({ outcome, steppedAside }: Pick<ListedAnswer, "outcome" | "steppedAside">): string {
  return steppedAside ? "Left to a person" : OUTCOMES[outcome];
}

/** Derives the fields that the list of answers shows from an answer's record. */
export function summariseReport({
  outcome,
  checks,
  record,
}: AnswerReport): Pick<ListedAnswer, "outcome" | "withheld" | "steppedAside"> {
  return {
    outcome,
    withheld: checks.filter(({ objection }) => objection).length,
    steppedAside: outcome === "not_found" && (!record.search || Boolean(record.instead)),
  };
}

export const REASONS: Record<Passage["reason"], string> = {
  match: "Found by search",
  own: "The customer’s own document",
  refers: "Referred to by",
  defines: "Defines a term of",
  excludes: "An exclusion of",
  warns: "A warning for",
  amends: "Amends",
  annotates: "A footnote to",
};

function nameReader({ customerId, staff }: Pick<AnswerRecord["reader"], "customerId" | "staff">): string {
  if (customerId === null) return staff ? "Staff" : "A visitor";
  if (customerId === ANY_CUSTOMER) return "Any customer";
  return `${staff ? "Staff, as customer" : "Customer"} ${customerId}`;
}

export function nameAsker(askedBy: AskedBy, reader: Pick<AnswerRecord["reader"], "customerId" | "staff">): string {
  const name = nameReader(reader);
  if (askedBy === "api") return `${name}, through the API`;
  return askedBy === "member" && !reader.staff ? `A member, as ${name[0]?.toLowerCase()}${name.slice(1)}` : name;
}

/** Formats a time with seconds and the time zone, precise enough to settle a dispute. */
export function formatInstant(at: string | Date, timeZone: string): string {
  return new Date(at).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "long", timeZone });
}

export function formatScore(score: number | null | undefined): string {
  return typeof score === "number" ? score.toFixed(2).replace("-", "−") : "–";
}
