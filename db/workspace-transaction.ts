import { type SQL, sql } from "drizzle-orm";
import { makePgArray } from "drizzle-orm/pg-core";
import { type Database, database } from "./client";
import { tenantRole } from "./schema/tenancy";

export type Transaction = Parameters<Parameters<Database["transaction"]>[0]>[0];

declare const granted: unique symbol;

/** Leave to act in one workspace. Only lib/access makes one. */
export type Scope = { readonly workspaceId: string; readonly [granted]: true };

/**
 * Runs `work` in a transaction that sees and writes one workspace's rows only.
 * Keep it short, use only `tx`, and call no model inside: the embedded database has one session, and all else waits.
 */
export function inWorkspace<Result>(scope: Scope, work: (tx: Transaction) => Promise<Result>): Promise<Result> {
  return database().transaction(async (tx) => {
    await enterWorkspace(tx, scope);
    return work(tx);
  });
}

/** Without JIT, because on a large workspace compiling a short query takes longer than running it. */
async function enterWorkspace(tx: Transaction, scope: Scope): Promise<void> {
  await tx.execute(
    sql`select set_config('role', ${tenantRole.name}, true), set_config('fineprint.workspace', ${scope.workspaceId}, true),
      set_config('jit', 'off', true)`,
  );
}

/** Steps out of the tenant role for a write to a global table that must commit with the workspace's own. */
export async function asOwner<Result>(tx: Transaction, work: () => Promise<Result>): Promise<Result> {
  await tx.execute(sql`set local role none`);
  const result = await work();
  await tx.execute(sql`set local role ${sql.identifier(tenantRole.name)}`);
  return result;
}

/** One bound array. Drizzle would spread a bare array into a list of parameters. */
export function arrayOf(type: "text" | "uuid" | "int", values: readonly (string | number)[]): SQL {
  return sql`${makePgArray([...values])}::${sql.raw(type)}[]`;
}
