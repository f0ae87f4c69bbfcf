import { apiRoute } from "@/app/api/route-helpers/api-route";
import { readForm } from "@/app/api/route-helpers/read-body";
import { AppError } from "@/lib/base/errors";
import { changeLogo } from "@/lib/workspaces/branding/change-logo";

export const PUT = apiRoute(async ({ member, request }) => {
  const file = (await readForm(request)).get("file");
  if (!(file instanceof Blob)) throw new AppError("invalid_request", "file: is required.");
  return changeLogo(member, file);
});

export const DELETE = apiRoute(async ({ member }) => void (await changeLogo(member, null)));
