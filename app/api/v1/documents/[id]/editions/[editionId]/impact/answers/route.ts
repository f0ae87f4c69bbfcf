import { z } from "zod";
import { apiRoute } from "@/app/api/route-helpers/api-route";
import { editionParams } from "@/app/api/schemas/documents";
import { nextCursor } from "@/app/api/schemas/fields";
import { affectedAnswer, against } from "@/app/api/schemas/impact";
import { listAffectedAnswers } from "@/lib/insights/impact/list-affected-answers";
import { openImpact } from "@/lib/insights/impact/open-impact";

export const GET = apiRoute({
  summary: "List the answers that an edition outdates",
  description: "Those that cited a clause which it changes or removes, newest first.",
  permission: "read",
  params: editionParams,
  query: z.object({ against, cursor: z.string().optional() }),
  returns: z.object({ answers: z.array(affectedAnswer), nextCursor }),
  run: async ({ member, params, query }) =>
    listAffectedAnswers(member, await openImpact(member, params.id, params.editionId, query.against), query.cursor),
});
