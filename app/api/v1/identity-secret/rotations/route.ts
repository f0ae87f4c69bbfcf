import { apiRoute } from "@/app/api/route-helpers/api-route";
import { readJson } from "@/app/api/route-helpers/read-body";
import { rotateSecret, rotationSchema } from "@/lib/workspaces/branding/rotate-secret";

export const POST = apiRoute(
  async ({ member, request }) => rotateSecret(member, await readJson(request, rotationSchema)),
  201,
);
