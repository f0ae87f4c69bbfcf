import { attachmentHeaders, fileResponse } from "@/app/api/viewer/file-response";
import { viewerRoute } from "@/app/api/viewer/viewer-route";
import { downloadOriginal } from "@/lib/documents/viewer/download-original";

export const GET = viewerRoute(async (viewer, { id }) => {
  const { fileName, bytes } = await downloadOriginal(viewer, id);
  return fileResponse(bytes, attachmentHeaders(fileName));
});
