import { apiRoute } from "@/app/api/route-helpers/api-route";
import { readJson } from "@/app/api/route-helpers/read-body";
import { changeHandoff, getHandoff, handoffChangeSchema } from "@/lib/conversations/handoffs/manage-handoff";
import { eraseHandoff } from "@/lib/erasure/erase-handoff";

export const GET = apiRoute<{ id: string }>(({ member, params }) => getHandoff(member, params.id));

export const PATCH = apiRoute<{ id: string }>(async ({ member, request, params }) => {
  await changeHandoff(member, params.id, await readJson(request, handoffChangeSchema));
  return getHandoff(member, params.id);
});

export const DELETE = apiRoute<{ id: string }>(({ member, params }) => eraseHandoff(member, params.id));
