import { apiRoute } from "@/app/api/route-helpers/api-route";
import { document, documentParams } from "@/app/api/schemas/documents";
import { exampleId } from "@/app/api/schemas/fields";
import { mergeDocuments, mergeSchema } from "@/lib/documents/findings/merge-documents";

export const POST = apiRoute({
  summary: "Merge a document into another",
  description: "Its editions become those of `into`, which keeps its id and key. Every citation still opens.",
  permission: "documents",
  params: documentParams,
  body: mergeSchema,
  example: { into: exampleId },
  returns: document,
  run: ({ member, params, body }) => mergeDocuments(member, params.id, body),
});
