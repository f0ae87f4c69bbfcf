import type { NextRequest } from "next/server";
import { guardFraming, isCustomersPage } from "@/app/c/guard-framing";
import { withPagePolicy } from "@/app/page-policy";

export async function proxy(request: NextRequest): Promise<Response> {
  return isCustomersPage(request) ? guardFraming(request) : withPagePolicy(request, ["'none'"]);
}

// Next holds the body of a matched request in memory and cuts it off at 10 MB, so uploads must stay out of this:
// those of the API by their path, and those of server actions, which are not pages either, by their header.
export const config = {
  matcher: [
    "/c/:path+",
    {
      source: "/((?!api/(?:v1|chat|viewer|health)(?:/|$)|_next/static/|widget\\.js$).*)",
      missing: [{ type: "header", key: "next-action" }],
    },
  ],
};
