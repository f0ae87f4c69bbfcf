import { AppError, type ErrorCode } from "@/lib/base/errors";
import type { RefusalReason } from "./chat-message";

export type RefusalDetails = { reason: RefusalReason; retryAfter?: number };

/** An error that a customer can meet, with what an interface needs to say it in another language. */
export class Refusal extends AppError {
  readonly details: RefusalDetails;

  constructor(code: ErrorCode, message: string, details: RefusalDetails) {
    super(code, message);
    this.details = details;
  }
}
