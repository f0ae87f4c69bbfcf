import { viewerRoute } from "@/app/api/viewer/viewer-route";
import { readOutline } from "@/lib/documents/viewer/read-outline";

export const GET = viewerRoute((viewer, { id }) => readOutline(viewer, id));
