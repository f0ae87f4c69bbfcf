import { sql } from "drizzle-orm";
import type { Transaction } from "@/db/workspace-transaction";

/**
 * Inserts a copy of the row `t` for each row of `from`, with the columns in `changes` set anew.
 * The other columns come from the catalogue, so that the copies hold all that the product wrote.
 */
export async function copyRows(
  tx: Transaction,
  table: string,
  from: string,
  changes: Record<string, string>,
): Promise<void> {
  const columns = await tx.execute<{ name: string }>(sql`
    select attname::text as name from pg_attribute
    where attrelid = ${table}::regclass and attnum > 0 and not attisdropped and attgenerated = ''`);
  const names = columns.map(({ name }) => `"${name}"`);
  const values = columns.map(({ name }) => changes[name] ?? `t."${name}"`);
  await tx.execute(sql.raw(`insert into ${table} (${names.join()}) select ${values.join()} from ${from}`));
}
