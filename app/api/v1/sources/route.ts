import { apiRoute } from "@/app/api/route-helpers/api-route";
import { readJson } from "@/app/api/route-helpers/read-body";
import { addSource, listSources, newSourceSchema } from "@/lib/documents/sources/manage-sources";

export const GET = apiRoute(async ({ member }) => ({ sources: await listSources(member) }));

export const POST = apiRoute(
  async ({ member, request }) => addSource(member, await readJson(request, newSourceSchema)),
  202,
);
