import { apiRoute } from "@/app/api/route-helpers/api-route";
import { discardEdition } from "@/lib/documents/discard-edition";

export const DELETE = apiRoute<{ id: string; editionId: string }>(({ member, params }) =>
  discardEdition(member, params.id, params.editionId),
);
