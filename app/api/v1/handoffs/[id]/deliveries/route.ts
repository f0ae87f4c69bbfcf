import { apiRoute } from "@/app/api/route-helpers/api-route";
import { handoff, handoffParams } from "@/app/api/schemas/handoffs";
import { getHandoff, sendHandoffAgain } from "@/lib/conversations/handoffs/manage-handoff";

export const POST = apiRoute({
  summary: "Send a hand-off again",
  permission: "customers",
  params: handoffParams,
  returns: handoff,
  status: 202,
  run: async ({ member, params }) => {
    await sendHandoffAgain(member, params.id);
    return getHandoff(member, params.id);
  },
});
