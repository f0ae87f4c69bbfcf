import { apiRoute } from "@/app/api/route-helpers/api-route";
import { assistant } from "@/app/api/schemas/workspace";
import { describeAssistant } from "@/lib/conversations/rules/describe-assistant";
import { assistantChangeSchema, changeAssistantSettings } from "@/lib/workspaces/assistant-settings";

export const GET = apiRoute({
  summary: "Read the assistant's rules",
  permission: "settings",
  returns: assistant,
  run: ({ member }) => describeAssistant(member),
});

export const PATCH = apiRoute({
  summary: "Change the assistant's rules",
  permission: "settings",
  body: assistantChangeSchema,
  example: { topics: [{ topic: "Making a complaint" }] },
  returns: assistant,
  run: async ({ member, body }) => {
    await changeAssistantSettings(member, body);
    return describeAssistant(member);
  },
});
