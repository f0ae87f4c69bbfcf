import { apiRoute } from "@/app/api/route-helpers/api-route";
import { getSource, removeSource } from "@/lib/documents/sources/manage-sources";

export const GET = apiRoute<{ id: string }>(({ member, params }) => getSource(member, params.id));

export const DELETE = apiRoute<{ id: string }>(({ member, params }) => removeSource(member, params.id));
