import { sql } from "drizzle-orm";
import { type PgPolicy, pgPolicy, pgRole, timestamp, uuid } from "drizzle-orm/pg-core";

/** Every workspace transaction runs as this role, which owns nothing and so cannot bypass row-level security. */
export const tenantRole = pgRole("fineprint_tenant").existing();

/** Null outside a workspace transaction, so that no row matches and none can be written. */
const currentWorkspace = sql`nullif(current_setting('fineprint.workspace', true), '')::uuid`;

export function tenantPolicy(): PgPolicy {
  const own = sql`workspace_id = (select ${currentWorkspace})`;
  return pgPolicy("own_workspace", { to: tenantRole, using: own, withCheck: own });
}

export const tenantColumn = { workspaceId: uuid().notNull().default(currentWorkspace) };
export const idColumn = { id: uuid().notNull().defaultRandom() };
export const createdColumn = { createdAt: timestamp({ withTimezone: true }).notNull().defaultNow() };
