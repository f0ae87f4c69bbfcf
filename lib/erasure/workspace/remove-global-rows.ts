import { sql } from "drizzle-orm";
import { namesWithColumn, readCatalogue } from "@/db/catalogue";
import type { Transaction } from "@/db/workspace-transaction";

/** A workspace's slug, keys, jobs and counters, which lie outside row-level security. It runs as the tables' owner. */
export async function removeGlobalRows(tx: Transaction, workspaceId: string): Promise<void> {
  for (const table of namesWithColumn(await readCatalogue(tx), "workspace"))
    await tx.execute(sql`delete from ${sql.identifier(table)} where workspace = ${workspaceId}`);
  await tx.execute(
    sql`delete from pgboss.job where data ->> 'workspaceId' = ${workspaceId} and name <> 'purge-workspace'`,
  );
  await tx.execute(sql`delete from rate_limits where starts_with(key, ${workspaceId})`);
}
