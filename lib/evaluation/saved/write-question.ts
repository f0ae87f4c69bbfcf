import { eq, sql } from "drizzle-orm";
import { type EarlierQuestion, rightClauses, savedQuestions } from "@/db/schema/quality";
import type { Scope, Transaction } from "@/db/workspace-transaction";
import { type Asked, MOST_QUESTIONS, type Place } from "./question-fields";
import { type SavedQuestion, selectSavedQuestions } from "./saved-question";

export const FULL = `A workspace can have ${MOST_QUESTIONS.toLocaleString("en")} saved questions. Delete some first.`;

/** All the saved questions. Whoever else would write one waits, so that none is doubled and the limit holds. */
export async function lockSavedQuestions(tx: Transaction, { workspaceId }: Scope): Promise<SavedQuestion[]> {
  await tx.execute(sql`select pg_advisory_xact_lock(hashtext(${`saved questions ${workspaceId}`}))`);
  return selectSavedQuestions(tx);
}

type Written = Omit<Asked, "earlier"> & { earlier: EarlierQuestion[]; silent: boolean; answerId?: string };

/** Adds a question, or with `id` replaces one. Returns its id. */
export async function writeQuestion(tx: Transaction, written: Written, right: Place[], id?: string): Promise<string> {
  const { question, earlier, customerId, groups, staff, asOf, product, silent, answerId } = written;
  const values = { question, earlier, customerId, groups, staff, asOf, product, silent };
  const questionId = id ?? crypto.randomUUID();
  if (id) {
    await tx
      .update(savedQuestions)
      .set({ ...values, revision: sql`revision + 1` })
      .where(eq(savedQuestions.id, id));
    await tx.delete(rightClauses).where(eq(rightClauses.questionId, id));
  } else {
    await tx.insert(savedQuestions).values({ id: questionId, ...values, answerId, createdAt: sql`clock_timestamp()` });
  }
  const rows = right.map(({ clauseId, start, end }) => ({ questionId, clauseId, quoteStart: start, quoteEnd: end }));
  if (rows.length) await tx.insert(rightClauses).values(rows).onConflictDoNothing();
  return questionId;
}
