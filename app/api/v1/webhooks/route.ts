import { apiRoute } from "@/app/api/route-helpers/api-route";
import { readJson } from "@/app/api/route-helpers/read-body";
import { addWebhook, listWebhooks, newWebhookSchema } from "@/lib/workspaces/webhooks/manage-webhooks";

export const GET = apiRoute(async ({ member }) => ({ webhooks: await listWebhooks(member) }));

export const POST = apiRoute(
  async ({ member, request }) => addWebhook(member, await readJson(request, newWebhookSchema)),
  201,
);
