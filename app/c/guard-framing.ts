import { type NextRequest, NextResponse } from "next/server";
import { withPagePolicy } from "@/app/page-policy";
import type { FromFrame } from "@/components/widget/frame-messages";
import { framingOrigins, isAllowedOrigin } from "@/lib/workspaces/branding/allowed-origins";
import { findChatFront } from "@/lib/workspaces/branding/find-chat-front";
import { readOrigin } from "@/lib/workspaces/branding/read-origin";
import { barePage } from "./bare-page";

/** Gives a customer's page its Content Security Policy, which names the sites that may frame it. */
export async function guardFraming(request: NextRequest): Promise<Response> {
  const [, , slug = "", page] = request.nextUrl.pathname.split("/").map(decodeSegment);
  // A posted form is answered by a bare page, with a policy of its own.
  const isForm = /^(application\/x-www-form-urlencoded|multipart\/form-data)/.test(
    request.headers.get("content-type") ?? "",
  );
  if (page === "identify" || (page === undefined && isForm)) return NextResponse.next();
  const front = await findChatFront(slug);
  const isFrame = page === "frame";
  const site = request.nextUrl.searchParams.get("origin") ?? "";
  if (!front && isFrame) return refuse(site, "workspace_unknown", "There is no such workspace.");
  if (!front) return withPagePolicy(request, null);
  const { allowedOrigins } = front;
  if (isFrame && !isAllowedOrigin(allowedOrigins, site))
    return refuse(site, "origin_refused", "This site is not among those that may show the chat.");

  // Until a workspace lists its sites, any site may frame the hosted page.
  const isOpen = !isFrame && allowedOrigins.length === 0;
  return withPagePolicy(request, isOpen ? null : ["'self'", ...framingOrigins(allowedOrigins)]);
}

export function isCustomersPage(request: NextRequest): boolean {
  return request.nextUrl.pathname.startsWith("/c/");
}

/** The router decodes a path, so "fr%61me" must be guarded as "frame" is. */
function decodeSegment(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

/** Anyone may frame this, which holds no chat. A blocked frame could not tell the site's developer why it is empty. */
function refuse(site: string, code: string, message: string): Response {
  const event: FromFrame = { type: "event", name: "error", detail: { code, message } };
  const script = readOrigin(site) === site ? "parent.postMessage(data.event,data.site)" : "";
  return barePage({ status: code === "origin_refused" ? 403 : 404, text: message, script, data: { event, site } });
}
