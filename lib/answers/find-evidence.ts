import type { Reader } from "@/lib/access/scopes";
import type { Passage, Query } from "@/lib/search/passage";
import { searchPassages } from "@/lib/search/search-passages";
import { type Notes, noteSearch } from "./answer-record";
import { type OpenClause, openClauses } from "./citations/open-clauses";

/** All that one turn may draw on. */
export type Evidence = { passages: Passage[]; clauses: Map<string, OpenClause> };

/** Search's passages, with the means to cite them. */
export async function findEvidence(reader: Reader, query: Query, notes: Notes): Promise<Evidence> {
  const { passages: found, trace } = await searchPassages(reader, query);
  const clauseIdsOf = ({ excerpts }: Passage): string[] => excerpts.map(({ clause }) => clause.id);
  const clauses = await openClauses(reader, found.flatMap(clauseIdsOf));
  // A document may have been deleted or closed to the reader while search was at work.
  const kept = found.filter((passage) => clauseIdsOf(passage).every((id) => clauses.has(id)));
  const passages = kept.map((passage): Passage => {
    const linkedFrom = kept.findIndex((each) => each === found[passage.linkedFrom ?? -1]);
    return { ...passage, linkedFrom: linkedFrom < 0 ? null : linkedFrom };
  });
  noteSearch(notes, trace, passages);
  return { passages, clauses };
}

/** Whether a passage is from a document addressed to this customer, however search came by it. */
export function isOwn({ clauses }: Evidence, { reason, excerpts }: Passage): boolean {
  return reason === "own" || excerpts.some(({ clause }) => clauses.get(clause.id)?.own);
}
