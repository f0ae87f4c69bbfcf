import { sql } from "drizzle-orm";
import type { Table } from "@/db/catalogue";
import type { Transaction } from "@/db/workspace-transaction";
import { AppError } from "@/lib/base/errors";
import { lastingTables, rowsEntry } from "./backup-format";
import type { Reseal } from "./carry-secrets";
import type { Backup } from "./open-backup";

/** The HNSW index is not in the migrations. The worker makes it, and marks each vector again as it goes in. */
const REBUILT: Record<string, string> = { "vectors.graphed": "false" };

/**
 * Loads the rows into empty tables at the backup's own migration. Names and types come from the catalogue, so nothing
 * in the file is ever run as SQL. Gives the backup's tables that are not Fineprint's, and were left out.
 */
export async function loadTables(tx: Transaction, backup: Backup, reseal: Reseal | null): Promise<string[]> {
  const tables = await lastingTables(tx);
  // Without foreign keys the order does not matter, and one check of each at the end costs less than one a row.
  const keys = await tx.execute<{ drop: string; add: string }>(sql`
    select format('alter table %s drop constraint %I', conrelid::regclass, conname) as drop,
      format('alter table %s add constraint %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) as add
    from pg_constraint where contype = 'f' and connamespace = (select oid from pg_namespace where nspname = current_schema())`);
  for (const key of keys) await tx.execute(sql.raw(key.drop));
  const strangers: string[] = [];
  for (const { name, columns, rows } of backup.manifest.tables) {
    const table = tables.find((each) => each.name === name);
    if (!table) strangers.push(name);
    else if (rows) await loadTable(tx, table, columns, backup.lines(rowsEntry(name)), reseal);
  }
  for (const key of keys) await tx.execute(sql.raw(key.add));
  return strangers;
}

async function loadTable(
  tx: Transaction,
  { name, columns }: Table,
  stored: string[],
  batches: AsyncIterable<string[]>,
  reseal: Reseal | null,
): Promise<void> {
  const table = sql.identifier(name);
  const values = stored.map((column, at) => {
    const type = columns.find((each) => each.name === column)?.type;
    if (!type)
      throw new AppError("conflict", `The backup has a column ${name}.${column}, which no release of Fineprint made.`);
    return REBUILT[`${name}.${column}`] ?? `(r ->> ${at})::${type}`;
  });
  for await (const lines of batches) {
    const rows = `[${lines.join(",")}]`;
    await tx.execute(sql`
      insert into ${table} (${sql.join(stored.map(sql.identifier), sql`, `)})
      select ${sql.raw(values.join(", "))} from jsonb_array_elements(${reseal ? await reseal(rows) : rows}::jsonb) r`);
  }
  await tx.execute(sql`analyze ${table}`);
}
