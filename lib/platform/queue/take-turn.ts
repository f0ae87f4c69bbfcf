import { sql } from "drizzle-orm";
import type { Transaction } from "@/db/workspace-transaction";

/**
 * The priority that serves workspaces in rounds, one job of each a round. A job joins the round after its workspace's
 * last waiting one, or else the round now being served. So a thousand jobs keep another workspace's one waiting for one,
 * and a workspace alone still has every worker. Both look-ups read one entry of an index of the queue's own.
 */
export async function takeTurn(tx: Transaction, queue: string, workspaceId: string): Promise<number> {
  const [turn] = await tx.execute<{ priority: number | null }>(sql`
    select least(
      (select priority from pgboss.job
        where name = ${queue} and state < 'active' and not blocked and started_on is null
          and start_after <= now()
        order by priority desc limit 1),
      (select priority - 1 from pgboss.job
        where name = ${queue} and state < 'active' and singleton_key = ${workspaceId}
        order by created_on desc, priority limit 1)) as priority`);
  return turn?.priority ?? 0;
}
