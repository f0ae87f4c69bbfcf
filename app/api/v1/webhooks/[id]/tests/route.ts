import { apiRoute } from "@/app/api/route-helpers/api-route";
import { testWebhook } from "@/lib/workspaces/webhooks/manage-webhooks";

export const POST = apiRoute<{ id: string }>(({ member, params }) => testWebhook(member, params.id));
