import { date, index, jsonb, pgTable, primaryKey, text, uniqueIndex, uuid } from "drizzle-orm/pg-core";
import { editions } from "./documents";
import { goesWith } from "./goes-with";
import { savedQuestions } from "./quality";
import { createdColumn, idColumn, tenantColumn, tenantPolicy } from "./tenancy";

/** The saved questions, asked without an edition and with it. An edition keeps its last preview only. */
export const previews = pgTable(
  "previews",
  {
    ...tenantColumn,
    ...idColumn,
    editionId: uuid().notNull(),
    /** The days that the edition is supposed to have. */
    effectiveFrom: date(),
    effectiveTo: date(),
    /** The day for which a question is asked that has none of its own. */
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

/** A row for each question, from the preview's start. Only answers that differ are kept. */
export const previewAnswers = pgTable(
  "preview_answers",
  {
    ...tenantColumn,
    previewId: uuid().notNull(),
    questionId: uuid().notNull(),
    /** Null until it has been asked. "unreached" says that its reader has the same wording either way. */
    verdict: text({ enum: ["changed", "same", "unreached"] }),
    before: jsonb().$type<PreviewedAnswer>(),
    after: jsonb().$type<PreviewedAnswer>(),
    /** Every edition whose words the two answers hold. The row goes when the document of one is purged. */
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
