import { chatRoute } from "@/app/api/route-helpers/chat-route";
import { getConversation } from "@/lib/conversations/get-conversation";

export const GET = chatRoute(async ({ reader, id, limit }) => {
  await limit("requests");
  return getConversation(reader, id);
});
