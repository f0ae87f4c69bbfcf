import { z } from "zod";
import { apiRoute } from "@/app/api/route-helpers/api-route";
import { pageShortList, pagingSchema } from "@/app/api/route-helpers/page-short-list";
import { nextCursor } from "@/app/api/schemas/fields";
import { webhook } from "@/app/api/schemas/handoffs";
import { addWebhook, listWebhooks, newWebhookSchema } from "@/lib/workspaces/webhooks/manage-webhooks";

export const GET = apiRoute({
  summary: "List webhooks",
  description: "Oldest first.",
  permission: "settings",
  query: pagingSchema,
  returns: z.object({ webhooks: z.array(webhook), nextCursor }),
  run: async ({ member, query }) => {
    const { items, nextCursor } = pageShortList(await listWebhooks(member), query);
    return { webhooks: items, nextCursor };
  },
});

export const POST = apiRoute({
  summary: "Add a webhook",
  permission: "settings",
  body: newWebhookSchema,
  example: { url: "https://desk.example.com/fineprint", events: ["handoff"] },
  returns: webhook.extend({ secret: z.string().describe("Signs each event. Shown this once.") }),
  status: 201,
  run: ({ member, body }) => addWebhook(member, body),
});
