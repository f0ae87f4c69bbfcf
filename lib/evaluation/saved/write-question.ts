import { eq, type SQL, sql } from "drizzle-orm";
import { type EarlierQuestion, rightClauses, savedQuestions } from "@/db/schema/quality";
import type { Scope, Transaction } from "@/db/workspace-transaction";
import { type Asked, type ClauseSpan, MOST_QUESTIONS } from "./question-fields";
import { type SavedQuestion, selectSavedQuestions } from "./saved-question";

export const TOO_MANY_QUESTIONS = `A workspace can have ${MOST_QUESTIONS.toLocaleString("en")} test questions. Delete some first.`;

/**
 * Takes the workspace's lock on test questions and returns them all. The lock prevents duplicates and enforces the
 * limit under concurrent writes.
 */
export async function lockSavedQuestions(tx: Transaction, { workspaceId }: Scope): Promise<SavedQuestion[]> {
  await tx.execute(sql`select pg_advisory_xact_lock(hashtext(${`saved questions ${workspaceId}`}))`);
  return selectSavedQuestions(tx);
}

export type WrittenQuestion = Omit<Asked, "earlier"> & {
  id: string;
  earlier: EarlierQuestion[];
  silent: boolean;
  right: ClauseSpan[];
  answerId?: string;
};

function columnsOf({ question, earlier, customerId, groups, staff, asOf, product, silent }: WrittenQuestion): NewRow {
  return { question, earlier, customerId, groups, staff, asOf, product, silent };
}

type NewRow = typeof savedQuestions.$inferInsert;

export async function addQuestions(tx: Transaction, added: WrittenQuestion[]): Promise<void> {
  if (!added.length) return;
  // Questions are listed by creation time, so a microsecond apart keeps an imported file's order.
  const timeOf = (at: number): SQL => sql`now() + ${at} * interval '1 microsecond'`;
  await tx
    .insert(savedQuestions)
    .values(
      added.map((each, at) => ({ ...columnsOf(each), id: each.id, answerId: each.answerId, createdAt: timeOf(at) })),
    );
  await addRightClauses(tx, added);
}

/** Replaces a question's fields and right clauses. Its link to the answer that it was made from is kept. */
export async function replaceQuestion(tx: Transaction, written: WrittenQuestion): Promise<void> {
  await tx
    .update(savedQuestions)
    .set({ ...columnsOf(written), revision: sql`revision + 1` })
    .where(eq(savedQuestions.id, written.id));
  await tx.delete(rightClauses).where(eq(rightClauses.questionId, written.id));
  await addRightClauses(tx, [written]);
}

async function addRightClauses(tx: Transaction, questions: WrittenQuestion[]): Promise<void> {
  const rows = questions.flatMap(({ id, right }) =>
    right.map(({ clauseId, start, end }) => ({ questionId: id, clauseId, quoteStart: start, quoteEnd: end })),
  );
  if (rows.length) await tx.insert(rightClauses).values(rows).onConflictDoNothing();
}
