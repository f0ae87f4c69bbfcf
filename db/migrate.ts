import { fileURLToPath } from "node:url";
import { sql } from "drizzle-orm";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { AppError } from "@/lib/base/errors";
import { database } from "./client";

const migrationsFolder = fileURLToPath(new URL("migrations", import.meta.url));

/** Drizzle's own migrator takes no lock, so processes that start together would each apply the same step. */
export async function migrate(): Promise<void> {
  const known = readMigrationFiles({ migrationsFolder });
  await database().transaction(async (tx) => {
    await tx.execute(sql`select pg_advisory_xact_lock(hashtext('fineprint.migrate'))`);
    await tx.execute(sql`create table if not exists migrations (number integer primary key, hash text not null)`);
    const applied = await tx.execute(sql`select number from migrations`);
    if (applied.length > known.length) {
      throw new AppError("conflict", "The database was written by a newer release of Fineprint. Upgrade this one.");
    }
    for (const [number, migration] of [...known.entries()].slice(applied.length)) {
      for (const statement of migration.sql) await tx.execute(sql.raw(statement));
      await tx.execute(sql`insert into migrations values (${number}, ${migration.hash})`);
    }
  });
}
