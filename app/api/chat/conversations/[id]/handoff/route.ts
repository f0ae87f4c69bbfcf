import { chatRoute } from "@/app/api/route-helpers/chat-route";
import { readJson } from "@/app/api/route-helpers/read-body";
import { handoffSchema, requestHandoff } from "@/lib/conversations/handoffs/request-handoff";

export const POST = chatRoute(async ({ reader, request, id, limit }) => {
  await limit("requests");
  return requestHandoff(reader, id, await readJson(request, handoffSchema), () => limit("requests for a person"));
});
