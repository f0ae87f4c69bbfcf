import { apiRoute } from "@/app/api/route-helpers/api-route";
import { readJson } from "@/app/api/route-helpers/read-body";
import { changeSettings, readSettings, settingsChangeSchema } from "@/lib/workspaces/settings";

export const GET = apiRoute(({ member }) => readSettings(member));

export const PATCH = apiRoute(async ({ member, request }) =>
  changeSettings(member, await readJson(request, settingsChangeSchema)),
);
