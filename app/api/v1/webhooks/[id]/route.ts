import { apiRoute } from "@/app/api/route-helpers/api-route";
import { webhookParams } from "@/app/api/schemas/handoffs";
import { removeWebhook } from "@/lib/workspaces/webhooks/manage-webhooks";

export const DELETE = apiRoute({
  summary: "Remove a webhook",
  description: "What was still to be sent to it is dropped.",
  permission: "settings",
  params: webhookParams,
  run: ({ member, params }) => removeWebhook(member, params.id),
});
