import { and, eq, gt, sql } from "drizzle-orm";
import { database } from "@/db/client";
import { rateLimits } from "@/db/schema/assistant";
import { counterKey } from "./count-use";

/** Gives back one use that `countUse` counted under the key. It never leaves a credit. */
export async function refundUse(key: string[]): Promise<void> {
  await database()
    .update(rateLimits)
    .set({ points: sql`points - 1` })
    .where(and(eq(rateLimits.key, counterKey(key)), gt(rateLimits.points, 0)));
}
