import { z } from "zod";
import type { Declaration } from "@/app/api/route-helpers/declaration";
import { type ErrorCode, errorStatuses } from "@/lib/base/errors";
import type { Method } from "./list-routes";
import type { JsonSchema, ResponseObject } from "./openapi";

type ErrorStatus = (typeof errorStatuses)[ErrorCode];

export const errorSchema = z
  .object({
    error: z.object({
      code: z.enum(Object.keys(errorStatuses)),
      message: z.string().describe("A sentence that names the cause."),
      reason: z.string().optional().describe("Which limit or rule refused the request."),
      retryAfter: z.number().optional().describe("In seconds, as the Retry-After header gives it."),
      changed: z
        .array(z.object({ field: z.string(), now: z.unknown() }))
        .optional()
        .describe("With the reason `stale_version`: each field that has changed since `ifVersion`, and its value now."),
    }),
  })
  .meta({ id: "Error", description: "The body of every error." });

const MEANINGS: Record<ErrorStatus, string> = {
  400: "A field is wrong, or a file cannot be read.",
  401: "The key is missing, unknown or revoked.",
  403: "The key lacks the permission.",
  404: "There is no such thing in the key's workspace.",
  409: "The request conflicts with what is stored, or its `ifVersion` is stale.",
  413: "The body or the file is too large.",
  415: "The file's format or the body's type is not supported.",
  429: "A rate limit is reached.",
  500: "The server failed. Its log says why.",
  503: "The server is too busy, or something that it needs is not there yet.",
};

const RETRY_AFTER = { "Retry-After": { description: "Seconds to wait.", schema: { type: "integer" } } } as const;

/** The shared error responses, keyed by HTTP status. */
export function errorReplies(schema: JsonSchema): Record<string, ResponseObject> {
  const replies = Object.entries(MEANINGS).map(([status, description]) => {
    const headers = ["429", "503"].includes(status) ? RETRY_AFTER : undefined;
    return [status, { description, headers, content: { "application/json": { schema } } }];
  });
  return Object.fromEntries(replies);
}

export function errorsOf(method: Method, { permission, params, query, body, form }: Declaration): ErrorStatus[] {
  const changes = method !== "get" && permission !== "ask";
  const possible: [ErrorStatus, unknown][] = [
    [400, changes || params || query || body],
    [401, permission !== "none"],
    [403, permission !== "none" && permission !== "operator"],
    [404, changes || params],
    [409, changes || (permission === "database" && params)],
    [413, body || form],
    [415, form],
    [429, permission !== "none"],
    [500, true],
    [503, true],
  ];
  return possible.filter(([, applies]) => applies).map(([status]) => status);
}
