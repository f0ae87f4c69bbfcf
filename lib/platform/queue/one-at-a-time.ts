import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "drizzle-orm";
import { databaseAddress } from "@/db/address";
import { database } from "@/db/client";

const ASK_EVERY_MS = 200;

/**
 * Runs `work`, which has connections of its own, in one process at a time. The lock is a transaction's, which a pooler
 * keeps, and those who wait hold no connection that `work` might need. The embedded database has no session to spare.
 */
export async function oneAtATime(name: string, work: () => Promise<void>): Promise<void> {
  if ("socketDir" in databaseAddress()) return work();
  const tryOnce = (): Promise<boolean> =>
    database().transaction(async (tx) => {
      const [lock] = await tx.execute<{ held: boolean }>(
        sql`select pg_try_advisory_xact_lock(hashtext(${name})) as held`,
      );
      if (lock?.held) await work();
      return Boolean(lock?.held);
    });
  while (!(await tryOnce())) await sleep(ASK_EVERY_MS);
}
