import { readQuery } from "@/app/api/route-helpers/read-body";
import { viewerRoute } from "@/app/api/viewer/viewer-route";
import { clauseRangeSchema, readClauses } from "@/lib/documents/viewer/read-clauses";

export const GET = viewerRoute((viewer, { id }, request) =>
  readClauses(viewer, id, readQuery(request, clauseRangeSchema)),
);
