import pRetry from "p-retry";
import type { ActionFailure } from "@/components/admin/forms/outcome";
import type { ErrorCode } from "@/lib/base/errors";

/** `reason` is the server's error reason, or "unconfirmed" when it is not known whether the file arrived. */
export type UploadResult<Value> = { ok: true; value: Value } | (ActionFailure & { reason?: string });

type Reply<Value> = Value & { error?: { code: ErrorCode; message: string; reason?: string } };

const BACKOFF = { retries: 2, minTimeout: 500, factor: 4 };
const UNCONFIRMED = "The server did not answer, so the file may have arrived. Send it again: it is added only once.";
const ADDED_EARLIER = "The file arrived the first time, with the choices made then. It has not been added again.";

/** Makes an idempotency key. `crypto.randomUUID` is not available on pages served over plain HTTP. */
export function newRequestKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/**
 * Posts a form to /api/console, and retries if there is no response. Use the same idempotency `key` for every attempt
 * at one file.
 */
export async function sendFile<Value>(address: string, form: FormData, key: string): Promise<UploadResult<Value>> {
  const unconfirmed = { ok: false, code: "unavailable", error: UNCONFIRMED, reason: "unconfirmed" } as const;
  return pRetry(() => post<Value>(`/api/console/${address}`, form, key), BACKOFF).catch(() => unconfirmed);
}

async function post<Value>(address: string, body: FormData, key: string): Promise<UploadResult<Value>> {
  const response = await fetch(address, { method: "POST", headers: { "idempotency-key": key }, body });
  const reply: Reply<Value> | undefined = await response.json().catch(() => undefined);
  if (reply && response.ok) return { ok: true, value: reply };
  if (!reply?.error?.code) {
    // The response is not in Fineprint's format, so it came from a proxy.
    const error = "A proxy in front of Fineprint refuses a file of this size.";
    if (response.status === 413) return { ok: false, code: "too_large", error };
    throw new Error(`A proxy answered ${response.status}.`);
  }
  const { code, message, reason } = reply.error;
  return { ok: false, code, error: reason === "idempotency_key_used" ? ADDED_EARLIER : message, reason };
}
