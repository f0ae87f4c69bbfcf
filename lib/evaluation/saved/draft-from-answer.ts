import { and, desc, eq, sql } from "drizzle-orm";
import { answers, citations, storedIntent } from "@/db/schema/answers";
import { type EarlierQuestion, savedQuestions } from "@/db/schema/quality";
import { inWorkspace, type Transaction } from "@/db/workspace-transaction";
import { todayIn } from "@/lib/access/readers/reader";
import type { Member } from "@/lib/access/scopes";
import { workspaceById } from "@/lib/access/workspaces/find-workspace";
import type { AnswerRecord } from "@/lib/answers/record/answer-record";
import { AppError } from "@/lib/base/errors";
import { isUuid } from "@/lib/base/validate";
import { type ClauseOffer, offerClauses } from "./offer-clauses";
import { type Asked, MOST_EARLIER } from "./question-fields";

type QuestionDraft = Omit<Asked, "earlier"> & {
  earlier: EarlierQuestion[];
  /** The clauses that the answer cited. */
  cited: ClauseOffer[];
  /** True if the question came through the API with a history, which is not stored. */
  lacksHistory: boolean;
  /** The id of the test question already made from this answer, if any. */
  savedAs: string | null;
};

/** Prefills a test question from a stored answer: the question, who asked it, and what was cited. */
export async function draftFromAnswer(member: Member, answerId: string): Promise<QuestionDraft> {
  const { row, places, earlier, saved } = await inWorkspace(member, async (tx) => {
    const [row] = isUuid(answerId) ? await tx.select().from(answers).where(eq(answers.id, answerId)) : [];
    if (!row) throw new AppError("not_found", "There is no such answer.");
    const places = await tx
      .select({ clauseId: citations.clauseId, start: citations.quoteStart, end: citations.quoteEnd })
      .from(citations)
      .where(eq(citations.answerId, answerId))
      .orderBy(citations.position);
    const [saved] = await tx.select().from(savedQuestions).where(eq(savedQuestions.answerId, answerId));
    return { row, places, saved, earlier: row.conversationId ? await askedBefore(tx, row.conversationId, row.id) : [] };
  });
  const { reader, query } = row.record as AnswerRecord;
  const { day, ...who } = reader;
  const { timeZone } = await workspaceById(member.workspaceId);
  return {
    question: row.question,
    earlier,
    ...who,
    // A question about the day on which it was asked gets no fixed date, so that the test follows new editions.
    asOf: day === todayIn(timeZone, row.createdAt) ? null : day,
    cited: await offerClauses(member, places),
    lacksHistory: query.turns > 0 && !row.conversationId,
    savedAs: saved?.id ?? null,
  };
}

async function askedBefore(tx: Transaction, conversationId: string, id: string): Promise<EarlierQuestion[]> {
  const isBefore = sql`created_at < (select created_at from answers where id = ${id})`;
  const rows = await tx
    .select({ question: answers.question, answerId: answers.id })
    .from(answers)
    .where(and(eq(answers.conversationId, conversationId), isBefore, sql`${storedIntent} <> 'small_talk'`))
    .orderBy(desc(answers.createdAt))
    .limit(MOST_EARLIER);
  return rows.reverse();
}
