import { apiRoute } from "@/app/api/route-helpers/api-route";
import { documentParams } from "@/app/api/schemas/documents";
import { exampleId } from "@/app/api/schemas/fields";
import { decisionSchema, settleFlags } from "@/lib/documents/findings/settle-flags";

export const POST = apiRoute({
  summary: "Decide on flagged clauses",
  description: "Lets them into answers, or keeps them out, in every reading of the document.",
  permission: "documents",
  params: documentParams,
  body: decisionSchema,
  example: { clauseIds: [exampleId], allowed: true },
  run: ({ member, params, body }) => settleFlags(member, params.id, body),
});
