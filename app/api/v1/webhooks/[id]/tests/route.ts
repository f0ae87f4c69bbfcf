import { apiRoute } from "@/app/api/route-helpers/api-route";
import { webhookParams } from "@/app/api/schemas/handoffs";
import { testWebhook } from "@/lib/workspaces/webhooks/manage-webhooks";

export const POST = apiRoute({
  summary: "Send a test event",
  description: "Posts `webhook.test` once. The error says why it was not taken.",
  permission: "settings",
  params: webhookParams,
  run: ({ member, params }) => testWebhook(member, params.id),
});
