import { desc, sql } from "drizzle-orm";
import { conversations } from "@/db/schema/answers";
import { inWorkspace } from "@/db/workspace-transaction";
import type { Reader } from "@/lib/access/scopes";
import type { ConversationList } from "./chat-message";

const MOST_CONVERSATIONS = 50;

/** Those with an answer or a hand-off. */
export async function listConversations(reader: Reader): Promise<ConversationList> {
  const said = sql`lateral (
    select question as words, created_at as at, false as is_handoff from answers where conversation_id = conversations.id
    union all
    select coalesce(message, ''), created_at, true from handoffs where conversation_id = conversations.id) said`;
  const updatedAt = sql`max(said.at)`.mapWith(conversations.createdAt);
  const rows = await inWorkspace(reader, (tx) =>
    tx
      .select({
        id: conversations.id,
        title: sql<string>`(array_agg(left(said.words, 200) order by said.is_handoff, said.at))[1]`,
        createdAt: conversations.createdAt,
        updatedAt,
      })
      .from(conversations)
      .crossJoin(said)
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
