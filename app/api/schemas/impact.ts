import { z } from "zod";
import { previews } from "@/db/schema/impact";
import { clauses } from "@/db/schema/readings";
import { WORDINGS } from "@/lib/insights/impact/affected";
import { CHANGE_KINDS } from "@/lib/insights/impact/open-impact";
import { day, id, label, moment, nextCursor, page, path } from "./fields";

export const against = id
  .optional()
  .describe("The id of another edition to compare with, in place of the one that it replaces.");

const changedClause = z.object({
  id,
  label,
  path,
  page,
  stance: z.enum(clauses.stance.enumValues).nullable(),
  leadIn: z.string().nullable(),
});

const change = z.object({
  kind: z.enum(CHANGE_KINDS).describe("`moved` has the same words in another place, or under another number."),
  moved: z.boolean(),
  renumbered: z.boolean(),
  before: z.array(changedClause).describe("Several when the words are cut into clauses at other places."),
  after: z.array(changedClause),
  words: z.array(z.object({ kind: z.enum(["same", "added", "removed"]), text: z.string() })),
});

export const impact = z.object({
  against: id.nullable().describe("The edition that it is compared with. Null for a first edition."),
  day: day.describe("Of the edition's days, the one nearest to today."),
  clauses: z.object({ changed: z.int(), added: z.int(), removed: z.int(), moved: z.int(), same: z.int() }),
  answers: z.int().describe("How many stored answers cited a changed or removed clause."),
  customers: z.int().describe("How many customers were given those."),
  changes: z.array(change),
  nextCursor,
});

const customer = z.object({
  id: z.string(),
  wording: z
    .enum(WORDINGS)
    .describe("What they get on the impact's `day`: `old` by a holding, `none` when no holding covers it."),
});

export const affectedCustomer = customer.extend({ name: z.string().nullable(), answers: z.int(), lastAskedAt: moment });

export const affectedAnswer = z.object({
  id,
  question: z.string(),
  askedAt: moment,
  askedBy: z.enum(["visitor", "customer", "member", "api"]),
  customer: customer.nullable(),
  labels: z.array(label).describe("Of the changed or removed clauses that it cited."),
});

const previewedAnswer = z.object({
  outcome: z.enum(["answered", "not_found", "clarify"]),
  text: z.string(),
  sources: z.array(z.object({ documentId: id, editionId: id, clauseId: id, title: z.string(), label })),
});

const changedAnswer = z.object({
  questionId: id,
  question: z.string(),
  customerId: z.string().nullable(),
  groups: z.array(z.string()),
  staff: z.boolean(),
  asOf: day.nullable(),
  product: z.string().nullable(),
  before: previewedAnswer,
  after: previewedAnswer,
});

export const preview = z.object({
  savedQuestions: z.int(),
  preview: z
    .object({
      state: z.enum(previews.state.enumValues),
      error: z.string().nullable(),
      day: day.describe("The day for which a question is asked that has none of its own."),
      startedAt: moment,
      counts: z.object({
        waiting: z.int(),
        changed: z.int(),
        same: z.int(),
        unreached: z.int().describe("Asked by a reader who has the same wording either way."),
      }),
      changed: z.array(changedAnswer),
      nextCursor,
    })
    .nullable(),
});
