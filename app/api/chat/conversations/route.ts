import { chatRoute } from "@/app/api/route-helpers/chat-route";
import { listConversations } from "@/lib/conversations/list-conversations";

export const GET = chatRoute(async ({ reader, limit }) => {
  await limit("requests");
  return listConversations(reader);
});
