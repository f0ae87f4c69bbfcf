import { sql } from "drizzle-orm";
import { foreignKey, index, integer, jsonb, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { clauses } from "./readings";
import { createdColumn, idColumn, tenantColumn, tenantPolicy } from "./tenancy";

export const conversations = pgTable(
  "conversations",
  {
    ...tenantColumn,
    ...idColumn,
    /** The reader's `subject`: "visitor:ID", "customer:ID" or "member:ID". */
    subject: text().notNull(),
    ...createdColumn,
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.id] }),
    index("conversations_of_subject").on(table.workspaceId, table.subject, table.createdAt),
    tenantPolicy(),
  ],
);

/** `citations` holds positions among the answer's citations. lib/answers adds what it needs to lay a sentence out. */
export type StoredSentence = { text: string; citations: number[]; deleted?: true };

export const answers = pgTable(
  "answers",
  {
    ...tenantColumn,
    ...idColumn,
    conversationId: uuid(),
    subject: text(),
    question: text().notNull(),
    outcome: text({ enum: ["answered", "not_found", "clarify"] }).notNull(),
    mode: text({ enum: ["quoted", "written"] }).notNull(),
    sentences: jsonb().$type<StoredSentence[]>().notNull(),
    /** Reader, query, candidate ids and scores, models and timings. It holds none of a document's words. */
    record: jsonb().notNull(),
    /** What the generator wrote and the checks held back. Emptied when a document that it was given is deleted. */
    withheld: jsonb().$type<{ text: string; reason: string }[]>().notNull().default([]),
    /** Every document whose words went into the answer, cited or not. */
    documentIds: uuid().array().notNull().default(sql`'{}'`),
    ...createdColumn,
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.id] }),
    index("answers_of_conversation").on(table.workspaceId, table.conversationId, table.createdAt),
    index("answers_of_subject").on(table.workspaceId, table.subject),
    foreignKey({
      name: "answers_conversation",
      columns: [table.workspaceId, table.conversationId],
      foreignColumns: [conversations.workspaceId, conversations.id],
    }).onDelete("cascade"),
    tenantPolicy(),
  ],
);

/** Offsets only: the quote, label and page are read from the clause, which never changes, and go when it goes. */
export const citations = pgTable(
  "citations",
  {
    ...tenantColumn,
    answerId: uuid().notNull(),
    position: integer().notNull(),
    clauseId: uuid().notNull(),
    quoteStart: integer().notNull(),
    quoteEnd: integer().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.answerId, table.position] }),
    index("citations_of_clause").on(table.workspaceId, table.clauseId),
    foreignKey({
      name: "citations_answer",
      columns: [table.workspaceId, table.answerId],
      foreignColumns: [answers.workspaceId, answers.id],
    }).onDelete("cascade"),
    foreignKey({
      name: "citations_clause",
      columns: [table.workspaceId, table.clauseId],
      foreignColumns: [clauses.workspaceId, clauses.id],
    }).onDelete("cascade"),
    tenantPolicy(),
  ],
);
