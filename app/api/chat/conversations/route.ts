import { respond } from "@/app/api/route-helpers/respond";
import { readerForSession } from "@/lib/access/chat-session";
import { bearerToken } from "@/lib/access/tokens";
import { listConversations } from "@/lib/conversations/list-conversations";

export function GET(request: Request): Promise<Response> {
  return respond(async () => listConversations(await readerForSession(bearerToken(request))));
}
