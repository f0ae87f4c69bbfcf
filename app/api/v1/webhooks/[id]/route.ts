import { apiRoute } from "@/app/api/route-helpers/api-route";
import { removeWebhook } from "@/lib/workspaces/webhooks/manage-webhooks";

export const DELETE = apiRoute<{ id: string }>(({ member, params }) => removeWebhook(member, params.id));
