import { asc, eq, sql } from "drizzle-orm";
import { database } from "@/db/client";
import { modelStates } from "@/db/schema/global";

export type ModelState = typeof modelStates.$inferSelect;

export async function recordModelState(state: Omit<typeof modelStates.$inferInsert, "updatedAt">): Promise<void> {
  const set = { error: null, progress: 0, ...state, updatedAt: new Date() };
  await database().insert(modelStates).values(set).onConflictDoUpdate({ target: modelStates.name, set });
}

export function listModelStates(): Promise<ModelState[]> {
  return database().select().from(modelStates).orderBy(asc(modelStates.name));
}

export async function modelState(name: string): Promise<ModelState | undefined> {
  const [state] = await database().select().from(modelStates).where(eq(modelStates.name, name));
  return state;
}

/** A download that has not reported for two minutes died with its process. */
export function countDownloads(): Promise<number> {
  return database().$count(modelStates, sql`state = 'fetching' and updated_at > now() - interval '2 minutes'`);
}
