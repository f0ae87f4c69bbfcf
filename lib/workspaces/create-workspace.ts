import { z } from "zod";
import { createApiKey } from "@/lib/access/api-keys";
import { registerWorkspace } from "@/lib/access/register-workspace";
import { textSchema } from "@/lib/base/validate";

export const newWorkspaceSchema = z.object({ name: textSchema(100) });

export type CreatedWorkspace = { id: string; slug: string; apiKey: string; identitySecret: string };

/** For the operator: a workspace with one key and no members. */
export async function createWorkspace({ name }: z.infer<typeof newWorkspaceSchema>): Promise<CreatedWorkspace> {
  const { owner, slug, identitySecret } = await registerWorkspace({ name });
  return { id: owner.workspaceId, slug, apiKey: await createApiKey(owner, "First key"), identitySecret };
}
