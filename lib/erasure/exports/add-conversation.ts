import { asc, eq } from "drizzle-orm";
import { answers, conversations } from "@/db/schema/answers";
import { feedback, handoffs, turns } from "@/db/schema/conversations";
import { inWorkspace } from "@/db/workspace-transaction";
import type { Member } from "@/lib/access/scopes";
import type { AnswerReport } from "@/lib/insights/answers/answer-report";
import { reportAnswer } from "@/lib/insights/answers/report-answer";
import { type AddEntry, jsonEntry } from "@/lib/platform/stream-zip";
import { type ExportedConversation, type ExportedExchange, writeTranscript } from "./write-transcript";

/** Adds an answer's whole record. It holds no words of a deleted document, even before the purge. */
export async function addRecord(member: Member, add: AddEntry, folder: string, id: string): Promise<AnswerReport> {
  const report = await reportAnswer(member, id);
  await add(jsonEntry(`${folder}records/${id}.json`, report));
  return report;
}

/** Adds a whole conversation, for a person and for a program, and the record of each answer. `folder` ends in a slash. */
export async function addConversation(
  member: Member,
  add: AddEntry,
  folder: string,
  id: string,
): Promise<ExportedConversation | null> {
  const stored = await inWorkspace(member, async (tx) => ({
    own: await tx.select().from(conversations).where(eq(conversations.id, id)),
    asked: await tx.select().from(turns).where(eq(turns.conversationId, id)),
    given: await tx
      .select({ id: answers.id, rated: feedback })
      .from(answers)
      .leftJoin(feedback, eq(feedback.answerId, answers.id))
      .where(eq(answers.conversationId, id)),
    handed: await tx.select().from(handoffs).where(eq(handoffs.conversationId, id)).orderBy(asc(handoffs.createdAt)),
  }));
  const [own] = stored.own;
  if (!own) return null;

  const exchanges = new Map<string, ExportedExchange>();
  for (const { id, request, createdAt, stoppedAfter, notices } of stored.asked) {
    const { message: question, ...choices } = request;
    const askedAt = createdAt.toISOString();
    exchanges.set(id, { id, askedAt, question, choices, stoppedAfter, notices, answer: null, feedback: null });
  }
  for (const { id, rated } of stored.given) {
    const { askedAt, question, outcome, mode, text, sentences, citations } = await addRecord(member, add, folder, id);
    exchanges.set(id, {
      ...(exchanges.get(id) ?? { id, askedAt, question, choices: {}, stoppedAfter: null, notices: [] }),
      answer: { outcome, mode, text, sentences, citations },
      feedback: rated && { rating: rated.rating, reason: rated.reason, comment: rated.comment },
    });
  }
  const conversation: ExportedConversation = {
    id,
    subject: own.subject,
    startedAt: own.createdAt.toISOString(),
    exchanges: [...exchanges.values()].sort((a, b) => a.askedAt.localeCompare(b.askedAt)),
    handoffs: stored.handed.map(({ workspaceId, conversationId, ...handoff }) => handoff),
  };
  await add({ name: `${folder}transcript.txt`, content: writeTranscript(conversation) });
  await add(jsonEntry(`${folder}conversation.json`, conversation));
  return conversation;
}
