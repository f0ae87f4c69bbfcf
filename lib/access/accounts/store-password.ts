import { and, eq } from "drizzle-orm";
import { users } from "@/db/schema/global";
import type { Transaction } from "@/db/workspace-transaction";
import { recordChange } from "@/lib/access/record-change";
import { listMemberships, memberOf } from "@/lib/access/users";
import { AppError } from "@/lib/base/errors";
import type { SignedIn } from "./account";

/** Ends all the user's sessions, and tells each of their workspaces. Returns what a new session must hold. */
export async function storePassword(
  tx: Transaction,
  { id, sessionVersion }: SignedIn,
  { passwordHash, action }: { passwordHash: string; action: string },
): Promise<SignedIn> {
  const [stored] = await tx
    .update(users)
    .set({ passwordHash, sessionVersion: sessionVersion + 1 })
    .where(and(eq(users.id, id), eq(users.sessionVersion, sessionVersion)))
    .returning({ id: users.id, sessionVersion: users.sessionVersion });
  if (!stored) throw new AppError("conflict", "The password has just been changed elsewhere. Sign in again.");
  for (const membership of await listMemberships(id, tx))
    await recordChange(tx, memberOf(id, membership), { area: "team", action });
  return stored;
}
