import type { Reader } from "@/lib/access/scopes";
import { type OpenClause, openClauses } from "@/lib/answers/citations/open-clauses";
import { completeLeadIn } from "@/lib/answers/complete-lead-in";
import { completeSteps } from "@/lib/answers/complete-steps";
import { findLimits } from "@/lib/answers/find-limits";
import { type Notes, noteSearch } from "@/lib/answers/record/answer-record";
import type { NearAnswer, Passage, Query } from "@/lib/search/passage";
import { searchPassages } from "@/lib/search/search-passages";
import { findTies, type Tie } from "./find-ties";

/** The passages that an answer is likely to lead with. */
const COMPLETED = 2;

/** All that one turn may draw on. */
export type Evidence = {
  question: string;
  passages: Passage[];
  ties: Tie[];
  clauses: Map<string, OpenClause>;
  nearAnswers?: NearAnswer[];
};

/** Search's passages, with the means to cite them. */
export async function findEvidence(reader: Reader, query: Query, notes: Notes): Promise<Evidence> {
  const { passages: searched, question, trace, nearAnswers } = await searchPassages(reader, query);
  const complete = async (passage: Passage): Promise<Passage> =>
    completeLeadIn(reader, await completeSteps(reader, passage));
  const whole = await Promise.all(
    searched.map((each, at) => (at < COMPLETED && !each.curated ? complete(each) : each)),
  );
  const found = [...whole, ...(await findLimits(reader, whole))];
  const clauseIdsOf = ({ excerpts }: Passage): string[] => excerpts.map(({ clause }) => clause.id);
  const clauses = await openClauses(reader, found.flatMap(clauseIdsOf));
  // A document may have been deleted or closed to the reader while search was at work.
  const kept = found.filter((passage) => clauseIdsOf(passage).every((id) => clauses.has(id)));
  const passages = kept.map((passage): Passage => {
    const placeOf = (at: number | null): number => kept.findIndex((each) => each === found[at ?? -1]);
    const links = passage.links?.map(({ kind, to }) => ({ kind, to: placeOf(to) })).filter(({ to }) => to >= 0);
    return { ...passage, links, linkedFrom: placeOf(passage.linkedFrom) < 0 ? null : placeOf(passage.linkedFrom) };
  });
  noteSearch(notes, reader, trace, passages);
  return { question, passages, ties: await findTies(reader, passages), clauses, nearAnswers };
}

/** Whether a passage is from a document addressed to this customer, however search came by it. */
export function isOwn({ clauses }: Evidence, { reason, excerpts }: Passage): boolean {
  return reason === "own" || excerpts.some(({ clause }) => clauses.get(clause.id)?.own);
}

/** The product tags of a passage's document. */
export function productsOf({ clauses }: Evidence, { excerpts: [first] }: Passage): string[] {
  return clauses.get(first?.clause.id ?? "")?.products ?? [];
}
