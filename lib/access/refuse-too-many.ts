import { AppError } from "@/lib/base/errors";
import { type Allowance, countUse } from "@/lib/platform/count-use";

export function tooMany(what: string, seconds: number): AppError {
  const minutes = Math.ceil(seconds / 60);
  const wait = minutes > 90 ? `${Math.ceil(minutes / 60)} hours` : minutes > 1 ? `${minutes} minutes` : "a minute";
  return new AppError("rate_limited", `There have been too many ${what}. Try again in ${wait}.`);
}

/** Counts one of `what` by `who`, or refuses it. Call it outside a transaction. */
export async function refuseTooMany(what: string, who: string, allowance: Allowance): Promise<void> {
  const wait = await countUse([who, what], allowance);
  if (wait) throw tooMany(what, wait);
}
