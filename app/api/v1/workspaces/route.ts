import { readJson } from "@/app/api/route-helpers/read-body";
import { respond } from "@/app/api/route-helpers/respond";
import { requireOperator } from "@/lib/access/operator";
import { bearerToken } from "@/lib/access/tokens";
import { createWorkspace, newWorkspaceSchema } from "@/lib/workspaces/create-workspace";

export function POST(request: Request): Promise<Response> {
  return respond(async () => {
    requireOperator(bearerToken(request));
    return createWorkspace(await readJson(request, newWorkspaceSchema));
  }, 201);
}
