import { apiRoute } from "@/app/api/route-helpers/api-route";
import { readJson } from "@/app/api/route-helpers/read-body";
import { brandingChangeSchema, changeBranding } from "@/lib/workspaces/branding/change-branding";
import { readBranding } from "@/lib/workspaces/branding/read-branding";

export const GET = apiRoute(({ member }) => readBranding(member));

export const PATCH = apiRoute(async ({ member, request }) =>
  changeBranding(member, await readJson(request, brandingChangeSchema)),
);
