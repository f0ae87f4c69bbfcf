import { AppError, type ErrorCode, isAppError } from "@/lib/base/errors";
import { wording } from "./wording";

/** `fetch`, but every failure is an AppError with a sentence fit to show, even when a proxy answers for the server. */
export async function request(input: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  const response = await fetch(input, init).catch((cause: unknown) => {
    throw init?.signal?.aborted ? cause : new AppError("unavailable", wording.errors.offline, { cause });
  });
  if (response.ok) return response;
  const body: { error?: { code?: ErrorCode; message?: string } } | null = await response.json().catch(() => null);
  throw new AppError(body?.error?.code ?? "unavailable", body?.error?.message ?? wording.errors.server);
}

export async function requestJson<Body>(input: string, init?: RequestInit): Promise<Body> {
  return (await request(input, init)).json();
}

export function hasCode(error: unknown, code: ErrorCode): boolean {
  return isAppError(error) && error.code === code;
}

/** A body that breaks off throws in the browser's own words, which mean nothing to a customer. */
export function explain(error: unknown): string {
  return isAppError(error) ? error.message : wording.errors.offline;
}
