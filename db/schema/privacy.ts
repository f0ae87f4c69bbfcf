import { boolean, foreignKey, index, integer, pgTable, primaryKey, text, timestamp, uuid } from "drizzle-orm/pg-core";
import { conversations } from "./answers";
import { createdColumn, tenantColumn, tenantPolicy } from "./tenancy";

/** Keeps a disputed conversation, and the editions that it cites, from being deleted. Lifting it removes the row. */
export const holds = pgTable(
  "holds",
  {
    ...tenantColumn,
    conversationId: uuid().notNull(),
    reason: text().notNull(),
    placedBy: text().notNull(),
    ...createdColumn,
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.conversationId] }),
    index("holds_newest").on(table.workspaceId, table.createdAt, table.conversationId),
    // No cascade, so that the database refuses a deletion that forgot to ask.
    foreignKey({
      name: "holds_conversation",
      columns: [table.workspaceId, table.conversationId],
      foreignColumns: [conversations.workspaceId, conversations.id],
    }).onDelete("restrict"),
    tenantPolicy(),
  ],
);

/** A workspace without a row keeps its conversations for good. */
export const retentionPeriods = pgTable(
  "retention_periods",
  { ...tenantColumn, days: integer().notNull() },
  (table) => [primaryKey({ columns: [table.workspaceId] }), tenantPolicy()],
);

/** A global table. It is all that stays of a workspace, and is why a deleted sample is not made again. */
export const deletedWorkspaces = pgTable("deleted_workspaces", {
  id: uuid().primaryKey(),
  sample: boolean().notNull(),
  /** Set by a purge that ran long enough after the deletion for no request or job to be writing still. */
  purgedAt: timestamp({ withTimezone: true }),
  ...createdColumn,
});
