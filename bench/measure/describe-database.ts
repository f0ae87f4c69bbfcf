import { sql } from "drizzle-orm";
import { database } from "@/db/client";
import { config } from "@/lib/base/config";

export async function describeDatabase(): Promise<string> {
  const [row] = await database().execute<{ server: string; pgvector: string }>(sql`
    select split_part(current_setting('server_version'), ' ', 1) as server, extversion as pgvector
    from pg_extension where extname = 'vector'`);
  return `${config().DATABASE_URL ? "" : "embedded "}PostgreSQL ${row?.server} with pgvector ${row?.pgvector}`;
}
