import { respond } from "@/app/api/route-helpers/respond";
import { readerForSession } from "@/lib/access/chat-session";
import { bearerToken } from "@/lib/access/tokens";
import { getConversation } from "@/lib/conversations/get-conversation";

export function GET(request: Request, { params }: { params: Promise<{ id: string }> }): Promise<Response> {
  return respond(async () => getConversation(await readerForSession(bearerToken(request)), (await params).id));
}
