import { apiRoute } from "@/app/api/route-helpers/api-route";
import { source, sourceParams } from "@/app/api/schemas/documents";
import { getSource, removeSource } from "@/lib/documents/sources/manage-sources";

export const GET = apiRoute({
  summary: "Read a help centre",
  permission: "read",
  params: sourceParams,
  returns: source,
  run: ({ member, params }) => getSource(member, params.id),
});

export const DELETE = apiRoute({
  summary: "Remove a help centre",
  description: "Its documents stay as they are.",
  permission: "documents",
  params: sourceParams,
  run: ({ member, params }) => removeSource(member, params.id),
});
