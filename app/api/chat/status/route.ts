import { chatRoute } from "@/app/api/route-helpers/chat-route";
import { readQuery } from "@/app/api/route-helpers/read-body";
import type { ChatStatus } from "@/lib/conversations/chat-message";
import { statusQuerySchema } from "@/lib/conversations/chat-schemas";
import { readersNotices } from "@/lib/conversations/rules/find-notices";

export const GET = chatRoute(async ({ reader, request, settings, limit }): Promise<ChatStatus> => {
  await limit("requests");
  const { product = null } = readQuery(request, statusQuerySchema);
  return { paused: settings.paused, notices: await readersNotices({ ...reader, product }, settings.notices) };
});
