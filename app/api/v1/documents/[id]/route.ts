import { apiRoute } from "@/app/api/route-helpers/api-route";
import { document, documentParams } from "@/app/api/schemas/documents";
import { changeDocument, documentChangeSchema } from "@/lib/documents/change-document";
import { getDocument } from "@/lib/documents/get-document";
import { deleteDocument } from "@/lib/erasure/delete-document";

export const GET = apiRoute({
  summary: "Read a document",
  permission: "read",
  params: documentParams,
  returns: document,
  run: ({ member, params }) => getDocument(member, params.id),
});

export const PATCH = apiRoute({
  summary: "Change a document",
  description: "Retiring stops new answers and keeps old citations open.",
  permission: "documents",
  params: documentParams,
  body: documentChangeSchema,
  example: { audience: ["customers"] },
  returns: document,
  run: ({ member, params, body }) => changeDocument(member, params.id, body),
});

export const DELETE = apiRoute({
  summary: "Delete a document",
  description: "Hides it at once, then purges its files, its text and the sentences that cite it.",
  permission: "documents",
  params: documentParams,
  run: ({ member, params }) => deleteDocument(member, params.id),
});
