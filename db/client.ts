import { join } from "node:path";
import { drizzle, type PostgresJsDatabase } from "drizzle-orm/postgres-js";
import postgres, { type Sql } from "postgres";
import { forget, once } from "@/lib/base/once";
import { databaseAddress, SOCKET_NAME } from "./address";

export type Database = PostgresJsDatabase & { $client: Sql };

/**
 * The connection as the tables' owner, which row-level security does not bind. It is for global tables and upkeep;
 * a workspace's data is reached through `inWorkspace`.
 */
export function database(): Database {
  return once("database", () => {
    const address = databaseAddress();
    // Looking types up takes a second connection mid-query, which deadlocks the embedded database's one session.
    const options = { fetch_types: false, prepare: false, max: 10, onnotice: () => {} };
    const client =
      "url" in address
        ? postgres(address.url, options)
        : postgres({
            ...options,
            path: join(address.socketDir, SOCKET_NAME),
            user: "postgres",
            database: "postgres",
            ssl: false,
          });
    return drizzle(client, { casing: "snake_case" });
  });
}

export async function closeDatabase(): Promise<void> {
  await forget<Database>("database")?.$client.end({ timeout: 5 });
}
