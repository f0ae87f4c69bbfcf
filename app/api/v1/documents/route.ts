import { apiRoute } from "@/app/api/route-helpers/api-route";
import { readForm, readQuery } from "@/app/api/route-helpers/read-body";
import { documentFilterSchema, listDocuments } from "@/lib/documents/list-documents";
import { refuseUnknownFields, uploadDocument } from "@/lib/documents/upload-document";

export const GET = apiRoute(({ member, request }) => listDocuments(member, readQuery(request, documentFilterSchema)));

export const POST = apiRoute(
  async ({ member, request }) => uploadDocument(member, refuseUnknownFields(await readForm(request))),
  202,
);
