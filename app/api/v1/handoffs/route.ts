import { z } from "zod";
import { apiRoute } from "@/app/api/route-helpers/api-route";
import { nextCursor } from "@/app/api/schemas/fields";
import { listedHandoff } from "@/app/api/schemas/handoffs";
import { handoffFilterSchema, listHandoffs } from "@/lib/conversations/handoffs/list-handoffs";

export const GET = apiRoute({
  summary: "List hand-offs",
  description: "Newest first.",
  permission: "read",
  query: handoffFilterSchema,
  returns: z.object({ handoffs: z.array(listedHandoff), nextCursor }),
  run: ({ member, query }) => listHandoffs(member, query),
});
