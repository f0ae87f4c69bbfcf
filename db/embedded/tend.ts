import { sql } from "drizzle-orm";
import { database } from "@/db/client";
import { config } from "@/lib/base/config";
import { once } from "@/lib/base/once";

const VACUUM_EVERY_MS = 6 * 3600 * 1000;

/** Does what autovacuum would, which the embedded database lacks. One table a statement, so that chat gets its turns. */
export async function tendEmbeddedDatabase(): Promise<void> {
  if (config().DATABASE_URL) return;
  const last = once("vacuum", () => ({ at: Date.now() }));
  const isVacuumDue = Date.now() - last.at > VACUUM_EVERY_MS;
  if (isVacuumDue) last.at = Date.now();
  const tables = await database().execute<{ name: string; grown: boolean }>(sql`
    select oid::regclass::text as name, pg_relation_size(oid) / 8192 > relpages * 1.5 + 2 as grown
    from pg_class where relkind = 'r' and relnamespace in (current_schema()::regnamespace, 'pgboss'::regnamespace)`);
  for (const { name, grown } of tables) {
    if (isVacuumDue || grown)
      await database().execute(sql.raw(`${isVacuumDue ? "vacuum analyze" : "analyze"} ${name}`));
  }
}
