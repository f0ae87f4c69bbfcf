import { config } from "./config";

/** Where links lead that leave the browser. It never comes from a request, whose Host header a stranger chooses. */
export function publicOrigin(): string {
  const { FINEPRINT_PUBLIC_URL, FINEPRINT_HOST, PORT } = config();
  const host = ["0.0.0.0", "::"].includes(FINEPRINT_HOST) ? "127.0.0.1" : FINEPRINT_HOST;
  return FINEPRINT_PUBLIC_URL?.replace(/\/+$/, "") ?? `http://${host.includes(":") ? `[${host}]` : host}:${PORT}`;
}
