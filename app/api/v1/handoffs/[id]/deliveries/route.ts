import { apiRoute } from "@/app/api/route-helpers/api-route";
import { getHandoff, sendHandoffAgain } from "@/lib/conversations/handoffs/manage-handoff";

export const POST = apiRoute<{ id: string }>(async ({ member, params }) => {
  await sendHandoffAgain(member, params.id);
  return getHandoff(member, params.id);
}, 202);
