import { type SQL, sql } from "drizzle-orm";

const cutoff = (days: number): SQL => sql`now() - make_interval(days => ${days})`;

/** Whether nothing has happened in a conversation for that many days, so that one in use keeps its beginning. */
export function isExpiredConversation(days: number): SQL {
  const active = ["turns", "answers", "handoffs"].map(
    (table) => sql`not exists (
      select from ${sql.identifier(table)} later
      where later.conversation_id = conversations.id and later.created_at >= ${cutoff(days)})`,
  );
  return sql`conversations.created_at < ${cutoff(days)} and ${sql.join(active, sql` and `)}`;
}

export const isHeld: SQL = sql`exists (select from holds where holds.conversation_id = conversations.id)`;

/** An answer that the API gave has no conversation, and goes by its own age. */
export function isExpiredAnswer(days: number): SQL {
  return sql`answers.conversation_id is null and answers.created_at < ${cutoff(days)}`;
}
