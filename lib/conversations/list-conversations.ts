import { desc, eq, sql } from "drizzle-orm";
import { answers, conversations } from "@/db/schema/answers";
import { inWorkspace } from "@/db/workspace-transaction";
import type { Reader } from "@/lib/access/scopes";
import type { ConversationList } from "./chat-message";

const MOST_CONVERSATIONS = 50;

export async function listConversations(reader: Reader): Promise<ConversationList> {
  const updatedAt = sql`max(${answers.createdAt})`.mapWith(answers.createdAt);
  const rows = await inWorkspace(reader, (tx) =>
    tx
      .select({
        id: conversations.id,
        title: sql<string>`(array_agg(left(${answers.question}, 200) order by ${answers.createdAt}))[1]`,
        createdAt: conversations.createdAt,
        updatedAt,
      })
      .from(conversations)
      .innerJoin(answers, eq(answers.conversationId, conversations.id))
      .where(sql`${conversations.subject} = ${reader.subject}::text`)
      .groupBy(conversations.id, conversations.createdAt)
      .orderBy(desc(updatedAt))
      .limit(MOST_CONVERSATIONS),
  );
  return {
    conversations: rows.map((row) => ({
      ...row,
      createdAt: row.createdAt.toISOString(),
      updatedAt: row.updatedAt.toISOString(),
    })),
  };
}
