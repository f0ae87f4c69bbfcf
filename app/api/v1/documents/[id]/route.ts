import { apiRoute } from "@/app/api/route-helpers/api-route";
import { readJson } from "@/app/api/route-helpers/read-body";
import { changeDocument, documentChangeSchema } from "@/lib/documents/change-document";
import { getDocument } from "@/lib/documents/get-document";
import { deleteDocument } from "@/lib/erasure/delete-document";

type Params = { id: string };

export const GET = apiRoute<Params>(({ member, params }) => getDocument(member, params.id));

export const PATCH = apiRoute<Params>(async ({ member, request, params }) =>
  changeDocument(member, params.id, await readJson(request, documentChangeSchema)),
);

export const DELETE = apiRoute<Params>(({ member, params }) => deleteDocument(member, params.id));
