import { join } from "node:path";
import { drizzle, type PostgresJsDatabase } from "drizzle-orm/postgres-js";
import postgres, { type Sql } from "postgres";
import { config } from "@/lib/base/config";
import { forget, once } from "@/lib/base/once";
import { databaseAddress, SOCKET_NAME } from "./address";
import { inOneTrip } from "./in-one-trip";

export type Database = PostgresJsDatabase & { $client: Sql };

/** Short and never growing, so that a request learns at once that the database is down, and that it is back. */
const RECONNECT_SECONDS = 0.25;
const CONNECT_SECONDS = 5;
/** On one connection. With more, queries that have parameters go unanswered for ever through PgBouncer 1.18. */
const QUERIES_IN_FLIGHT = 1;

/**
 * The connection as the tables' owner, which row-level security does not bind. It is for global tables and upkeep;
 * a workspace's data is reached through `inWorkspace`.
 */
export function database(): Database {
  return once("database", () => {
    const address = databaseAddress();
    // Looking types up takes a second connection mid-query, which deadlocks the embedded database's one session.
    const options = { fetch_types: false, onnotice: () => {}, backoff: RECONNECT_SECONDS };
    const max = config().FINEPRINT_DATABASE_CONNECTIONS;
    const client =
      "url" in address
        ? postgres(address.url, {
            ...options,
            max,
            // Through PgBouncer, the next transaction may get another session, which lacks the statement.
            prepare: false,
            connect_timeout: CONNECT_SECONDS,
            max_pipeline: QUERIES_IN_FLIGHT,
          })
        : postgres({
            ...options,
            max,
            path: join(address.socketDir, SOCKET_NAME),
            user: "postgres",
            database: "postgres",
            ssl: false,
          });
    return drizzle(inOneTrip(client), { casing: "snake_case" });
  });
}

export async function closeDatabase(): Promise<void> {
  await forget<Database>("database")?.$client.end({ timeout: 5 });
}
