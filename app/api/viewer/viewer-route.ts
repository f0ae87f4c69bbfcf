import { respond } from "@/app/api/route-helpers/respond";
import { currentUserId } from "@/app/auth";
import { readerForSession } from "@/lib/access/chat-session";
import { bearerToken } from "@/lib/access/tokens";
import { memberForUser } from "@/lib/access/users";
import type { Viewer } from "@/lib/documents/viewer/find-reading";

/** A member's cookie counts only when the request names a workspace in place of sending a chat session. */
async function viewerOf(request: Request): Promise<Viewer> {
  const slug = request.headers.get("fineprint-workspace");
  return slug === null ? readerForSession(bearerToken(request)) : memberForUser(await currentUserId(), slug);
}

export function viewerRoute<Params = { id: string }>(
  run: (viewer: Viewer, params: Params, request: Request) => Promise<unknown>,
): (request: Request, context: { params: Promise<Params> }) => Promise<Response> {
  return (request, { params }) => respond(async () => run(await viewerOf(request), await params, request));
}
