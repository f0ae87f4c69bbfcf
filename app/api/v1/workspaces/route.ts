import { operatorRoute } from "@/app/api/route-helpers/api-route";
import { createdWorkspace } from "@/app/api/schemas/workspace";
import { createWorkspace, newWorkspaceSchema } from "@/lib/workspaces/create-workspace";

export const POST = operatorRoute({
  summary: "Create a workspace",
  description: "It has one key and no member. The route is 404 unless `FINEPRINT_OPERATOR_TOKEN` is set.",
  permission: "operator",
  body: newWorkspaceSchema,
  example: { name: "Example Insurance" },
  returns: createdWorkspace,
  status: 201,
  run: ({ body }) => createWorkspace(body),
});
