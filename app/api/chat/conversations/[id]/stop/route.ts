import { chatRoute } from "@/app/api/route-helpers/chat-route";
import { readJson } from "@/app/api/route-helpers/read-body";
import { stopSchema } from "@/lib/conversations/chat-schemas";
import { stopTurn } from "@/lib/conversations/turns";

export const POST = chatRoute(async ({ reader, request, id, limit }) => {
  await limit("requests");
  await stopTurn(reader, id, await readJson(request, stopSchema));
});
