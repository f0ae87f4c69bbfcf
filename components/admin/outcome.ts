import type { ErrorCode } from "@/lib/base/errors";

export type Refusal = { ok: false; code: ErrorCode; error: string };

/** What a server action returns. Next hides a thrown error's message in production, so a refusal is a value. */
export type Outcome<Value = unknown> = { ok: true; value: Value } | Refusal;

export type FormAction<Value = unknown> = (form: FormData) => Promise<Outcome<Value>>;
