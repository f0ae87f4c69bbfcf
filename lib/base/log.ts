import { pino } from "pino";
import { config } from "./config";

/** JSON lines on standard error. Log ids, never secrets or the text of a document or a customer. */
export const log = pino({ level: config().FINEPRINT_LOG_LEVEL, serializers: { err: describeError } }, process.stderr);

/** A failed query's own message lists its parameters, so only the innermost cause is kept. */
function describeError(error: unknown): { message: string; stack?: string } {
  if (!(error instanceof Error)) return { message: String(error) };
  return error.cause ? describeError(error.cause) : { message: error.message, stack: error.stack };
}
