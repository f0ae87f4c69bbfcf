import { apiRoute } from "@/app/api/route-helpers/api-route";
import { syncSourceNow } from "@/lib/documents/sources/manage-sources";

export const POST = apiRoute<{ id: string }>(({ member, params }) => syncSourceNow(member, params.id), 202);
