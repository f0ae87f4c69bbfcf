import { readOrigin } from "./read-origin";

/** Until a workspace lists its sites, the widget can be tried on the developer's own machine and nowhere else. */
const LOCAL = ["http://localhost:*", "http://127.0.0.1:*"];

/** The sources of `frame-ancestors`, apart from Fineprint's own pages. */
export function framingOrigins(allowedOrigins: string[]): string[] {
  return allowedOrigins.length ? allowedOrigins : LOCAL;
}

/** Matches as a browser matches `frame-ancestors`: "*.example.com" is every subdomain, but not example.com itself. */
export function isAllowedOrigin(allowedOrigins: string[], origin: string): boolean {
  if (readOrigin(origin) !== origin || origin.includes("*")) return false;
  return framingOrigins(allowedOrigins).some((allowed) => {
    const pattern = allowed.replaceAll(".", "\\.").replace(/:\*$/, "(:\\d+)?").replace("*", "[a-z0-9.-]+");
    return new RegExp(`^${pattern}$`).test(origin);
  });
}
