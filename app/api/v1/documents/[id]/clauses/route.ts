import { z } from "zod";
import { apiRoute } from "@/app/api/route-helpers/api-route";
import { readQuery } from "@/app/api/route-helpers/read-body";
import { listClauses } from "@/lib/documents/list-clauses";

const querySchema = z.object({ cursor: z.string().optional() });

export const GET = apiRoute<{ id: string }>(({ member, request, params }) =>
  listClauses(member, params.id, readQuery(request, querySchema).cursor),
);
