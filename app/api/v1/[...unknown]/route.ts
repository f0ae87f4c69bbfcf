import { errorResponse } from "@/app/api/route-helpers/respond";
import { AppError } from "@/lib/base/errors";

function unknownRoute(): Response {
  return errorResponse(new AppError("not_found", "The API has no such route."));
}

export {
  unknownRoute as DELETE,
  unknownRoute as GET,
  unknownRoute as PATCH,
  unknownRoute as POST,
  unknownRoute as PUT,
};
