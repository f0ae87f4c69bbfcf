import { AppError } from "@/lib/base/errors";

/** Names the fault by its status alone, since a server's own message may repeat the key or the text. */
export function hostedFailure(name: string, settings: string, cause: unknown, status?: number): AppError {
  return new AppError("unavailable", `The model ${name} ${faultOf(status)}. Check ${settings}.`, { cause });
}

function faultOf(status: number | undefined): string {
  if (status === undefined) return "could not be reached in time";
  if (status < 300) return "gave a reply that does not fit the request";
  if (status === 401 || status === 403) return `refused the key (HTTP ${status})`;
  if (status === 404) return "was not found on its server (HTTP 404)";
  if (status === 429) return "is over its rate limit or quota (HTTP 429)";
  return `answered with HTTP ${status}`;
}
