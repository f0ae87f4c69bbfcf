import { desc, eq, inArray } from "drizzle-orm";
import { answers } from "@/db/schema/answers";
import { feedback, type StoredNotice, turns } from "@/db/schema/conversations";
import { inWorkspace } from "@/db/workspace-transaction";
import type { Reader } from "@/lib/access/scopes";
import type { Instead } from "@/lib/answers/answer";
import { type PastAnswer, readAnswers } from "@/lib/answers/record/read-answers";
import type { ChatRequest, Feedback } from "./chat-message";
import { requireConversation } from "./open-conversation";
import { isLeased } from "./turns";

const MOST_EXCHANGES = 200;

/** A question, and all that came of it. */
export type Exchange = {
  id: string;
  request: Omit<ChatRequest, "conversationId" | "questionId">;
  askedAt: Date;
  /** As far as the customer saw it. Null while it is being made, and when it has failed. */
  answer: PastAnswer | null;
  isBeingMade: boolean;
  isStopped: boolean;
  instead: Instead | null;
  notices: StoredNotice[];
  feedback: Feedback | null;
};

/** A conversation's last exchanges in the order of asking, as the reader may see them now. */
export async function readExchanges(reader: Reader, conversationId: string): Promise<Exchange[]> {
  // Turns come first: an answer is saved before its lease ends, so none is then taken for a failed one.
  const asked = await inWorkspace(reader, async (tx) => {
    await requireConversation(tx, reader, conversationId);
    return tx
      .select({ turn: turns, isLeased })
      .from(turns)
      .where(eq(turns.conversationId, conversationId))
      .orderBy(desc(turns.createdAt))
      .limit(MOST_EXCHANGES);
  });
  const given = new Map((await readAnswers(reader, conversationId, MOST_EXCHANGES)).map((each) => [each.id, each]));
  const rows = await inWorkspace(reader, (tx) =>
    tx
      .select({ id: answers.id, question: answers.question, createdAt: answers.createdAt, rated: feedback })
      .from(answers)
      .leftJoin(feedback, eq(feedback.answerId, answers.id))
      .where(inArray(answers.id, [...given.keys()])),
  );

  const exchanges = new Map<string, Exchange>();
  const plain = { isBeingMade: false, isStopped: false, instead: null, notices: [] };
  for (const { id, question, createdAt, rated } of rows) {
    const { rating, reason, comment } = rated ?? {};
    const said = rating ? { rating, ...(reason && { reason }), ...(comment && { comment }) } : null;
    const answer = given.get(id) ?? null;
    exchanges.set(id, { id, request: { message: question }, askedAt: createdAt, answer, feedback: said, ...plain });
  }
  for (const { turn, isLeased } of asked) {
    const { id, request, createdAt, stoppedAfter, instead, notices } = turn;
    const whole = given.get(id);
    exchanges.set(id, {
      id,
      request,
      askedAt: createdAt,
      answer: whole ? { ...whole, sentences: whole.sentences.slice(0, stoppedAfter ?? undefined) } : null,
      isBeingMade: isLeased && !whole,
      isStopped: stoppedAfter !== null,
      instead,
      notices,
      feedback: exchanges.get(id)?.feedback ?? null,
    });
  }
  return [...exchanges.values()].sort((a, b) => Number(a.askedAt) - Number(b.askedAt)).slice(-MOST_EXCHANGES);
}
