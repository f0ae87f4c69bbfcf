import { apiRoute } from "@/app/api/route-helpers/api-route";
import { readQuery } from "@/app/api/route-helpers/read-body";
import { handoffFilterSchema, listHandoffs } from "@/lib/conversations/handoffs/list-handoffs";

export const GET = apiRoute(({ member, request }) => listHandoffs(member, readQuery(request, handoffFilterSchema)));
