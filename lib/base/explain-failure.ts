import { AppError, isAppError } from "./errors";
import { log } from "./log";
import { outageOf } from "./outage";
import { currentRequestId } from "./work-context";

/** What the caller may be told of a failure. One that is not the caller's own is logged, under the words `what`. */
export function explainFailure(error: unknown, what: string): AppError {
  const outage = outageOf(error);
  if (outage) {
    log.warn({ err: outage }, what);
    return outage;
  }
  if (isAppError(error)) return error;
  log.error({ err: error }, what);
  const requestId = currentRequestId();
  return new AppError(
    "internal",
    `The server failed. Its log says why${requestId ? `, under the request id ${requestId}` : ""}.`,
  );
}
