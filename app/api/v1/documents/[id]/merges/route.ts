import { apiRoute } from "@/app/api/route-helpers/api-route";
import { readJson } from "@/app/api/route-helpers/read-body";
import { mergeDocuments, mergeSchema } from "@/lib/documents/findings/merge-documents";

export const POST = apiRoute<{ id: string }>(async ({ member, request, params }) =>
  mergeDocuments(member, params.id, await readJson(request, mergeSchema)),
);
