import { sql } from "drizzle-orm";
import { readCatalogue } from "@/db/catalogue";
import { database } from "@/db/client";

/** The tables, the queue among them, in which any row has this text in any column. */
export async function tablesHolding(text: string): Promise<string[]> {
  const names = [...(await database().transaction(readCatalogue)).map(({ name }) => name), "pgboss.job"];
  const finds = names.map(
    (name) =>
      sql`select ${name}::text as name where exists (select from ${sql.raw(name)} t where t::text ilike ${`%${text}%`})`,
  );
  return (await database().execute(sql.join(finds, sql` union all `))).map(({ name }) => name).sort();
}
