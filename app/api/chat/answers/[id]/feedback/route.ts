import { chatRoute } from "@/app/api/route-helpers/chat-route";
import { readJson } from "@/app/api/route-helpers/read-body";
import { feedbackSchema, giveFeedback } from "@/lib/conversations/give-feedback";

export const PUT = chatRoute(async ({ reader, request, id, limit }) => {
  await limit("ratings");
  await giveFeedback(reader, id, await readJson(request, feedbackSchema));
});

export const DELETE = chatRoute(async ({ reader, id, limit }) => {
  await limit("ratings");
  await giveFeedback(reader, id, null);
});
