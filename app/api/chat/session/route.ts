import { z } from "zod";
import { limitNewSessions } from "@/app/api/route-helpers/limit-new-sessions";
import { readJson } from "@/app/api/route-helpers/read-body";
import { respond } from "@/app/api/route-helpers/respond";
import { startChatSession } from "@/lib/access/chat-session";
import type { SessionRequest } from "@/lib/conversations/chat-message";

const sessionSchema = z.object({
  workspace: z.string().max(200),
  identityToken: z.string().max(16_000).optional(),
}) satisfies z.ZodType<SessionRequest>;

export function POST(request: Request): Promise<Response> {
  return respond(async () => {
    const { workspace, identityToken } = await readJson(request, sessionSchema);
    await limitNewSessions(request, workspace);
    return startChatSession(workspace, identityToken);
  });
}
