import { sql } from "drizzle-orm";
import { database } from "./client";
import journal from "./migrations/meta/_journal.json" with { type: "json" };

/** How many migrations the database has had, and how many this release knows. */
export async function readSchemaState(): Promise<{ applied: number; known: number }> {
  const [table] = await database().execute<{ name: string | null }>(
    sql`select to_regclass('migrations')::text as name`,
  );
  const applied = table?.name ? (await database().execute(sql`select number from migrations`)).length : 0;
  return { applied, known: journal.entries.length };
}
