import { apiRoute } from "@/app/api/route-helpers/api-route";
import { settings } from "@/app/api/schemas/workspace";
import { changeSettings, readSettings, settingsChangeSchema } from "@/lib/workspaces/settings";

export const GET = apiRoute({
  summary: "Read the settings",
  permission: "settings",
  returns: settings,
  run: ({ member }) => readSettings(member),
});

export const PATCH = apiRoute({
  summary: "Change settings",
  permission: "settings",
  body: settingsChangeSchema,
  example: { timeZone: "Europe/London" },
  returns: settings,
  run: ({ member, body }) => changeSettings(member, body),
});
