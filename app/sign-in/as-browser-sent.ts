import type { NextRequest } from "next/server";

/**
 * Next gives a route its own idea of the address, "localhost". The identity provider must be told the same address when
 * the browser returns as when it left, and next-auth took that one from these headers.
 */
export function asBrowserSent(request: Request): NextRequest {
  const { method, headers } = request;
  const own = new URL(request.url);
  const protocol = headers.get("x-forwarded-proto") ?? own.protocol.slice(0, -1);
  const host = headers.get("x-forwarded-host") ?? headers.get("host") ?? own.host;
  const url = URL.parse(own.pathname + own.search, `${protocol}://${host}`) ?? own;
  const sent = new Request(url, { method, headers, body: request.body, ...{ duplex: "half" } });
  // A real NextRequest would turn 127.0.0.1 into localhost again, and next-auth reads only this of it.
  return Object.assign(sent, { nextUrl: url }) as unknown as NextRequest;
}
