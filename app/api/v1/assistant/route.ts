import { apiRoute } from "@/app/api/route-helpers/api-route";
import { readJson } from "@/app/api/route-helpers/read-body";
import { describeAssistant } from "@/lib/conversations/rules/describe-assistant";
import { assistantChangeSchema, changeAssistantSettings } from "@/lib/workspaces/assistant-settings";

export const GET = apiRoute(({ member }) => describeAssistant(member));

export const PATCH = apiRoute(async ({ member, request }) => {
  await changeAssistantSettings(member, await readJson(request, assistantChangeSchema));
  return describeAssistant(member);
});
