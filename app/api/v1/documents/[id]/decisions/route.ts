import { apiRoute } from "@/app/api/route-helpers/api-route";
import { readJson } from "@/app/api/route-helpers/read-body";
import { decisionSchema, settleFlags } from "@/lib/documents/findings/settle-flags";

export const POST = apiRoute<{ id: string }>(async ({ member, request, params }) =>
  settleFlags(member, params.id, await readJson(request, decisionSchema)),
);
