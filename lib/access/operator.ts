import { config } from "@/lib/base/config";
import { AppError } from "@/lib/base/errors";
import { isSameToken } from "./tokens";

export function requireOperator(token: string | null): void {
  const expected = config().FINEPRINT_OPERATOR_TOKEN;
  if (!expected) throw new AppError("not_found", "This route is off, because FINEPRINT_OPERATOR_TOKEN is not set.");
  if (!token || !isSameToken(token, expected)) {
    throw new AppError("unauthorized", "Send the operator token in the header Authorization: Bearer TOKEN.");
  }
}
