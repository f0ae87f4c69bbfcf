import { apiRoute } from "@/app/api/route-helpers/api-route";
import { handoff, handoffParams } from "@/app/api/schemas/handoffs";
import { changeHandoff, getHandoff, handoffChangeSchema } from "@/lib/conversations/handoffs/manage-handoff";
import { eraseHandoff } from "@/lib/erasure/erase-handoff";

export const GET = apiRoute({
  summary: "Read a hand-off",
  permission: "read",
  params: handoffParams,
  returns: handoff,
  run: ({ member, params }) => getHandoff(member, params.id),
});

export const PATCH = apiRoute({
  summary: "Close or reopen a hand-off",
  permission: "customers",
  params: handoffParams,
  body: handoffChangeSchema,
  example: { state: "done" },
  returns: handoff,
  run: async ({ member, params, body }) => {
    await changeHandoff(member, params.id, body);
    return getHandoff(member, params.id);
  },
});

export const DELETE = apiRoute({
  summary: "Erase a hand-off",
  permission: "customers",
  params: handoffParams,
  run: ({ member, params }) => eraseHandoff(member, params.id),
});
