import { apiRoute } from "@/app/api/route-helpers/api-route";
import { getDocument } from "@/lib/documents/get-document";
import { readAgain } from "@/lib/documents/read-again";

export const POST = apiRoute<{ id: string; editionId: string }>(async ({ member, params }) => {
  await readAgain(member, params.id, params.editionId);
  return getDocument(member, params.id);
}, 202);
