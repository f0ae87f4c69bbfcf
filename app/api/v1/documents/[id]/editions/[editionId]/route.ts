import { apiRoute } from "@/app/api/route-helpers/api-route";
import { readJson } from "@/app/api/route-helpers/read-body";
import { discardEdition } from "@/lib/documents/discard-edition";
import { dateEdition, editionDateSchema } from "@/lib/documents/findings/date-edition";
import { getDocument } from "@/lib/documents/get-document";

type Params = { id: string; editionId: string };

export const PATCH = apiRoute<Params>(async ({ member, request, params }) => {
  await dateEdition(member, params.id, params.editionId, await readJson(request, editionDateSchema));
  return getDocument(member, params.id);
});

export const DELETE = apiRoute<Params>(({ member, params }) => discardEdition(member, params.id, params.editionId));
