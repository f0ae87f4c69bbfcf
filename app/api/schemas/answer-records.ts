import { z } from "zod";
import { answer, numberedCitation } from "./answers";
import { edition } from "./documents";
import { day, id, label, moment, page } from "./fields";

const reader = z.object({
  customerId: z.string().nullable(),
  groups: z.array(z.string()),
  staff: z.boolean(),
  day,
  product: z.string().nullable(),
});

export const listedAnswer = answer.pick({ id: true, outcome: true, mode: true }).extend({
  question: z.string(),
  reader,
  withheld: z.int().describe("How many sentences were withheld."),
  steppedAside: z.boolean().describe("Whether it was left to a person, or the assistant was paused."),
  askedAt: moment,
  askedBy: z.enum(["visitor", "customer", "member", "api"]),
  conversationId: id.nullable().describe("Null for an answer that was made through the API."),
  rating: z.enum(["up", "down"]).nullable(),
});

const clause = z.object({ id, label, page });

const candidate = z.object({ score: z.number(), editionId: id.nullable(), clause: clause.nullable() });

const sentenceCheck = z.object({
  text: z.string().nullable(),
  sources: z.array(z.int()).describe("The passages that it cites, from 1."),
  objection: z.string().nullable().describe("Why it was withheld."),
  score: z.number().nullish(),
  repointedTo: z.array(z.int()).optional(),
});

const reportedEdition = edition
  .pick({
    id: true,
    number: true,
    fileName: true,
    size: true,
    sha256: true,
    effectiveFrom: true,
    effectiveTo: true,
    uploadedAt: true,
  })
  .extend({ documentId: id, title: z.string() });

export const answerReport = answer
  .extend({
    askedAt: moment,
    askedBy: listedAnswer.shape.askedBy,
    conversationId: id.nullable(),
    question: z.string(),
    citations: z.array(numberedCitation),
    editions: z.array(reportedEdition),
    clauses: z.array(clause.extend({ editionId: id, text: z.string() })),
    candidates: z.record(z.string(), z.array(candidate)).describe("By stage of the search, best first."),
    checks: z.array(sentenceCheck),
    record: z
      .record(z.string(), z.unknown())
      .describe("Reader, scores, models and timings, as the release that answered stored them."),
  })
  .meta({ id: "AnswerReport", description: "A stored answer with all that went into it." });
