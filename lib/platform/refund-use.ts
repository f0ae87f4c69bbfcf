import { createHash } from "node:crypto";
import { and, eq, gt, sql } from "drizzle-orm";
import { database } from "@/db/client";
import { rateLimits } from "@/db/schema/assistant";

/** Gives back one use that `countUse` counted under the key. It never leaves a credit. */
export async function refundUse(key: string[]): Promise<void> {
  const hash = createHash("sha256").update(JSON.stringify(key)).digest("base64url");
  await database()
    .update(rateLimits)
    .set({ points: sql`points - 1` })
    .where(and(eq(rateLimits.key, hash), gt(rateLimits.points, 0)));
}
