import { date, index, jsonb, pgTable, primaryKey, text, uniqueIndex, uuid } from "drizzle-orm/pg-core";
import { editions } from "./documents";
import { goesWith } from "./goes-with";
import { savedQuestions } from "./quality";
import { createdColumn, idColumn, tenantColumn, tenantPolicy } from "./tenancy";

/**
 * A preview of an edition's impact: the test questions, asked without the edition and with it. Only an edition's last
 * preview is kept.
 */
export const previews = pgTable(
  "previews",
  {
    ...tenantColumn,
    ...idColumn,
    editionId: uuid().notNull(),
    /** The effective dates that the preview assumes for the edition. */
    effectiveFrom: date(),
    effectiveTo: date(),
    /** The date used for questions that have no date of their own. */
    day: date().notNull(),
    state: text({ enum: ["running", "done", "stopped", "failed"] })
      .notNull()
      .default("running"),
    error: text(),
    ...createdColumn,
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.id] }),
    uniqueIndex("previews_of_edition").on(table.workspaceId, table.editionId),
    goesWith("previews_edition", table.workspaceId, table.editionId, editions),
    tenantPolicy(),
  ],
);

export type PreviewedAnswer = {
  outcome: "answered" | "not_found" | "clarify";
  /** Plain text, a line for each paragraph or item. */
  text: string;
  sources: { documentId: string; editionId: string; clauseId: string; title: string; label: string }[];
};

/** A row for each question, created when the preview starts. Only answers that differ are stored. */
export const previewAnswers = pgTable(
  "preview_answers",
  {
    ...tenantColumn,
    previewId: uuid().notNull(),
    questionId: uuid().notNull(),
    /**
     * Null until the question has been asked. "unreached" means that its reader gets the same wording with and without
     * the edition.
     */
    verdict: text({ enum: ["changed", "same", "unreached"] }),
    before: jsonb().$type<PreviewedAnswer>(),
    after: jsonb().$type<PreviewedAnswer>(),
    /** Every edition that the two answers quote. The row is deleted when one of their documents is purged. */
    editionIds: uuid().array().notNull().default([]),
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.previewId, table.questionId] }),
    index("preview_answers_of_question").on(table.workspaceId, table.questionId),
    goesWith("preview_answers_preview", table.workspaceId, table.previewId, previews),
    goesWith("preview_answers_question", table.workspaceId, table.questionId, savedQuestions),
    tenantPolicy(),
  ],
);
