import { AppError } from "@/lib/base/errors";
import { type Allowance, countUse } from "@/lib/platform/count-use";

export function sayTooMany(what: string, seconds: number): string {
  const minutes = Math.ceil(seconds / 60);
  const wait = minutes > 90 ? `${Math.ceil(minutes / 60)} hours` : minutes > 1 ? `${minutes} minutes` : "a minute";
  return `There have been too many ${what}. Try again in ${wait}.`;
}

export function tooMany(what: string, seconds: number): AppError {
  return new AppError("rate_limited", sayTooMany(what, seconds));
}

/** Counts one of `what` by `who`, or refuses it. Call it outside a transaction. */
export async function refuseTooMany(what: string, who: string, allowance: Allowance): Promise<void> {
  const wait = await countUse([who, what], allowance);
  if (wait) throw tooMany(what, wait);
}
