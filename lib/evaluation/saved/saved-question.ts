import { and, asc, eq, inArray, isNull, type SQL, sql } from "drizzle-orm";
import { documents, editions } from "@/db/schema/documents";
import { rightClauses, savedQuestions } from "@/db/schema/quality";
import { clauses, readings } from "@/db/schema/readings";
import { inWorkspace, type Transaction } from "@/db/workspace-transaction";
import type { Member, WorkerScope } from "@/lib/access/scopes";

/** A clause that answers a test question, as it stood in the edition from which it was chosen. */
export type RightClause = {
  clauseId: string;
  documentId: string;
  documentKey: string;
  title: string;
  editionId: string;
  label: string;
  path: string[];
  quote: string;
  start: number;
  end: number;
};

/** `right` can be empty without `silent` being set, for example after the right clauses' documents are deleted. */
export type SavedQuestion = Omit<typeof savedQuestions.$inferSelect, "workspaceId"> & { right: RightClause[] };

export function canBeScored({ silent, right }: SavedQuestion): boolean {
  return silent || right.length > 0;
}

/** Returns the matching questions, oldest first. */
export async function selectSavedQuestions(tx: Transaction, where?: SQL): Promise<SavedQuestion[]> {
  const rows = await tx
    .select()
    .from(savedQuestions)
    .where(where)
    .orderBy(asc(savedQuestions.createdAt), asc(savedQuestions.id));
  const { questionId, clauseId, quoteStart, quoteEnd } = rightClauses;
  const places = await tx
    .select({
      questionId,
      clauseId,
      documentId: documents.id,
      documentKey: documents.key,
      title: documents.title,
      editionId: editions.id,
      label: clauses.label,
      path: clauses.path,
      text: clauses.text,
      start: quoteStart,
      end: quoteEnd,
    })
    .from(rightClauses)
    .innerJoin(clauses, eq(clauses.id, clauseId))
    .innerJoin(readings, eq(readings.id, clauses.readingId))
    .innerJoin(editions, eq(editions.id, readings.editionId))
    .innerJoin(documents, and(eq(documents.id, editions.documentId), isNull(documents.deletedAt)))
    .where(where && inArray(questionId, tx.select({ id: savedQuestions.id }).from(savedQuestions).where(where)))
    .orderBy(sql`${documents.title}, ${clauses.ordinal}`);
  const saved = new Map(rows.map(({ workspaceId: _, ...row }) => [row.id, { ...row, right: [] as RightClause[] }]));
  for (const { questionId, text, ...place } of places)
    saved.get(questionId)?.right.push({ ...place, quote: text.slice(place.start, place.end) });
  return [...saved.values()];
}

/** Lists the workspace's test questions, or only those with these ids, oldest first. */
export function listSavedQuestions(scope: Member | WorkerScope, ids?: string[]): Promise<SavedQuestion[]> {
  return inWorkspace(scope, (tx) => selectSavedQuestions(tx, ids && inArray(savedQuestions.id, ids)));
}
