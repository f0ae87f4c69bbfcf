import { z } from "zod";
import { apiRoute } from "@/app/api/route-helpers/api-route";
import { editionParams } from "@/app/api/schemas/documents";
import { preview } from "@/app/api/schemas/impact";
import { readPreview } from "@/lib/insights/impact/read-preview";
import { startPreview, stopPreview } from "@/lib/insights/impact/start-preview";

export const POST = apiRoute({
  summary: "Try the test questions on an edition",
  description: "The worker asks each without the edition and with it. This replaces the edition's last preview.",
  permission: "documents",
  params: editionParams,
  returns: preview,
  status: 202,
  run: async ({ member, params }) => {
    await startPreview(member, params.id, params.editionId);
    return readPreview(member, params.id, params.editionId);
  },
});

export const GET = apiRoute({
  summary: "Read which test questions an edition changes",
  permission: "read",
  params: editionParams,
  query: z.object({ cursor: z.string().optional() }),
  returns: preview,
  run: ({ member, params, query }) => readPreview(member, params.id, params.editionId, query.cursor),
});

export const DELETE = apiRoute({
  summary: "Stop trying the test questions",
  description: "What has been asked so far is kept.",
  permission: "documents",
  params: editionParams,
  run: ({ member, params }) => stopPreview(member, params.id, params.editionId),
});
