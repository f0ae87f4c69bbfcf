import type { Objection } from "@/lib/answers/answer-record";
import { checkClaim } from "@/lib/answers/checks/check-claim";
import type { Quote } from "@/lib/answers/draft";
import { splitPassage } from "@/lib/answers/quoted/split-passage";
import type { Passage, Query } from "@/lib/search/passage";
import { findSupport } from "./find-support";
import { isBareVerdict, type Statement } from "./read-statements";

/** `quotes` carry the statement or, when there is an objection, can stand in for it. */
export type Verdict = { objection: Objection | null; quotes: Quote[] };

/** Resolves a statement's citations among this turn's passages, checks it against them, and narrows them. */
export function checkStatement({ text, sources }: Statement, passages: Passage[], query: Query): Verdict {
  const cited = sources.flatMap((id) => passages[id - 1] ?? []);
  if (!sources.length) return { objection: "no-citation", quotes: findSupport(text, passages).slice(0, 1) };
  if (cited.length < sources.length)
    return { objection: "unknown-citation", quotes: findSupport(text, passages).slice(0, 1) };

  const support = findSupport(text, cited);
  // A translation or a free paraphrase shares no words with its source, which is then cited whole.
  const quotes = support.length ? support : cited.flatMap(splitPassage);
  if (isBareVerdict(text)) return { objection: "bare-verdict", quotes };
  const clauses = cited.flatMap(({ excerpts }) => excerpts.map(({ clause }) => clause));
  const asked = query.history?.filter(({ role }) => role === "user").map(({ content }) => content) ?? [];
  const objection = checkClaim({
    text,
    evidence: cited.map(evidenceOf).join("\n"),
    names: [...cited.map(({ title }) => title), ...clauses.flatMap(({ path, label }) => [...path, label])].join("\n"),
    question: [...asked, query.question].join("\n"),
  });
  return { objection, quotes };
}

/** Without the clauses' printed numbers, so that "4." cannot vouch for "4 days". */
function evidenceOf({ excerpts }: Passage): string {
  return excerpts
    .flatMap(({ clause, start, end }) => [
      clause.leadIn ?? "",
      clause.heading ?? "",
      clause.text.slice(clause.bodyStart < end ? Math.max(start, clause.bodyStart) : start, end),
    ])
    .join("\n");
}
