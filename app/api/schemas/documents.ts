import { z } from "zod";
import { editions } from "@/db/schema/documents";
import { clauses } from "@/db/schema/readings";
import { day, id, label, moment, page, path, version } from "./fields";

export const documentParams = { id: "The document's id." };
export const editionParams = { ...documentParams, editionId: "The id of one of its editions." };
export const sourceParams = { id: "The help centre's id." };

const status = z.enum(editions.status.enumValues);
const audience = z.array(z.string()).describe("Any of public, customers, staff, group:NAME and customer:ID.");

export const flag = z.enum(clauses.flag.enumValues);

export const edition = z
  .object({
    id,
    number: z.int().describe("The order of upload, from 1."),
    fileName: z.string(),
    format: z.enum(editions.format.enumValues),
    size: z.int().describe("In bytes."),
    sha256: z.string(),
    effectiveFrom: day.nullable(),
    effectiveTo: day.nullable().describe("Its last day."),
    corrects: id.nullable().describe("The edition whose dates it took over."),
    publication: z.enum(editions.publication.enumValues),
    status,
    stage: z.enum(editions.stage.enumValues).nullable().describe("Null once no work is waiting or under way."),
    progress: z.number(),
    error: z.string().optional(),
    language: z.string().nullable(),
    unread: z
      .array(z.object({ what: z.string(), where: z.string().optional() }))
      .describe("What a person sees in the file and no clause holds, such as a chart or an attachment."),
    uploadedAt: moment,
    version,
  })
  .meta({ id: "Edition", description: "One uploaded file of a document." });

export const document = z
  .object({
    id,
    key: z.string(),
    title: z.string(),
    audience,
    products: z.array(z.string()),
    retired: z.boolean(),
    downloadable: z.boolean(),
    sourceUrl: z.string().nullable().describe("The page that it was fetched from."),
    synced: z.boolean().describe("Whether it comes from a source or from `fineprint ingest`. Its key is then fixed."),
    reviewBy: day.nullable(),
    status: status.describe("Of the last uploaded edition."),
    error: z.string().optional().describe("Why that edition failed."),
    editions: z.array(edition).describe("In order of upload."),
    version,
  })
  .meta({ id: "Document", description: "A manual or policy through time." });

export const documentWithHolders = document.extend({
  holdersOutsideAudience: z
    .object({
      now: z.int().describe("An ended holding counts, since it still opens the document for its own days."),
      later: z.int().describe("Their holdings have yet to begin."),
    })
    .describe("How many customers the audience leaves out, who read it all the same because they hold it."),
});

const added = z.object({ id: id.describe("The document's id."), editionId: id });

export const uploaded = added.extend({
  documents: z
    .array(added.extend({ file: z.string() }))
    .optional()
    .describe("For a ZIP: each file that became a document."),
  skipped: z
    .array(z.object({ file: z.string(), error: z.string() }))
    .optional()
    .describe("For a ZIP: each file that did not."),
});

export const clause = z
  .object({
    id,
    label,
    path,
    page,
    text: z.string().describe("Its own words, without its children's."),
    kind: z.enum(clauses.kind.enumValues),
    excluded: z.boolean().describe("Whether it is kept out of answers."),
    flag: flag.nullable(),
  })
  .meta({ id: "Clause", description: "A node of a document's outline." });
