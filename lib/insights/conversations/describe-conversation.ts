import { desc, eq, inArray } from "drizzle-orm";
import { answers, citations, conversations } from "@/db/schema/answers";
import { handoffs } from "@/db/schema/conversations";
import { inWorkspace } from "@/db/workspace-transaction";
import { isMemberAsking } from "@/lib/access/member-chat";
import { pastReader } from "@/lib/access/past-reader";
import { todayIn } from "@/lib/access/reader";
import type { Member } from "@/lib/access/scopes";
import { listMemberships } from "@/lib/access/users";
import { openClauses } from "@/lib/answers/citations/open-clauses";
import type { AnswerRecord } from "@/lib/answers/record/answer-record";
import { AppError } from "@/lib/base/errors";
import { isUuid } from "@/lib/base/validate";
import type { Handoff } from "@/lib/conversations/chat-message";
import { asEntry, type TranscriptEntry } from "@/lib/conversations/handoffs/describe-handoff";
import { asHandoff } from "@/lib/conversations/handoffs/handoff";
import { type Exchange, readExchanges } from "@/lib/conversations/read-exchanges";
import type { AskedBy } from "@/lib/insights/answers/answer-filter";
import { type ListedAnswer, selectListedAnswers } from "@/lib/insights/answers/list-answers";

export type ConversationDetails = {
  id: string;
  startedAt: string;
  askedBy: AskedBy;
  /** The address of the member who asked, while they are one. */
  memberEmail: string | null;
  reader: Pick<AnswerRecord["reader"], "customerId" | "groups" | "staff">;
  /** As the asker saw it, but with every citation, also those that they may no longer open. */
  transcript: TranscriptEntry[];
  /** The stored answers of the transcript. */
  answers: ListedAnswer[];
  /** How many answers came before the transcript of a very long conversation. */
  earlier: number;
  /** The latest first. */
  handoffs: Handoff[];
};

export async function describeConversation(member: Member, id: string): Promise<ConversationDetails> {
  const { row, handed, count } = await inWorkspace(member, async (tx) => {
    const [row] = isUuid(id) ? await tx.select().from(conversations).where(eq(conversations.id, id)) : [];
    if (!row) throw new AppError("not_found", "There is no such conversation.");
    const handed = await tx
      .select()
      .from(handoffs)
      .where(eq(handoffs.conversationId, id))
      .orderBy(desc(handoffs.createdAt));
    return { row, handed, count: await tx.$count(answers, eq(answers.conversationId, id)) };
  });
  const { subject } = row;
  const owner = await pastReader(member, { subject, customerId: null, groups: [], day: todayIn("UTC") });
  const exchanges = await withEveryCitation(member, await readExchanges(owner, id));
  const ids = exchanges.map((exchange) => exchange.id);
  const listed = await inWorkspace(member, (tx) => selectListedAnswers(tx, inArray(answers.id, ids)));
  const known = listed[0]?.reader ?? handed[0]?.reader;
  const customerId = known?.customerId ?? row.askedAsCustomer ?? /^customer:(.+)/s.exec(subject)?.[1] ?? null;
  return {
    id: row.id,
    startedAt: row.createdAt.toISOString(),
    askedBy: isMemberAsking(row) ? "member" : customerId ? "customer" : "visitor",
    memberEmail: isMemberAsking(row) ? await emailOf(member, subject) : null,
    reader: { customerId, groups: known?.groups ?? [], staff: listed[0]?.reader.staff ?? false },
    transcript: exchanges.map(asEntry),
    answers: listed,
    earlier: count - listed.length,
    handoffs: handed.map(asHandoff),
  };
}

async function emailOf({ workspaceId }: Member, subject: string): Promise<string | null> {
  const [, userId = ""] = subject.split(":");
  const memberships = isUuid(userId) ? await listMemberships(userId) : [];
  return memberships.find((each) => each.workspaceId === workspaceId)?.email ?? null;
}

async function withEveryCitation(member: Member, exchanges: Exchange[]): Promise<Exchange[]> {
  const ids = exchanges.map(({ id }) => id);
  const places = await inWorkspace(member, (tx) => tx.select().from(citations).where(inArray(citations.answerId, ids)));
  const clauses = await openClauses(
    member,
    places.map(({ clauseId }) => clauseId),
  );
  return exchanges.map((exchange) => {
    const cited = places.flatMap(({ answerId, position, clauseId, quoteStart: start, quoteEnd: end }) => {
      const clause = answerId === exchange.id && clauses.get(clauseId);
      return clause ? [[position, clause.cite({ start, end })] as const] : [];
    });
    return { ...exchange, answer: exchange.answer && { ...exchange.answer, citations: new Map(cited) } };
  });
}
