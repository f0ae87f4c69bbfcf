import { and, inArray, not } from "drizzle-orm";
import { answers, conversations } from "@/db/schema/answers";
import { retentionPeriods } from "@/db/schema/privacy";
import { inWorkspace, type Transaction } from "@/db/workspace-transaction";
import type { Worker } from "@/lib/access/scopes";
import { removeAnswers, removeConversations } from "@/lib/erasure/remove-conversations";
import { lockHolds } from "@/lib/workspaces/holds/hold";
import { isExpiredAnswer, isExpiredConversation, isHeld } from "./expired";

const ROWS_A_BATCH = 50;

/** Removes what has outlived the workspace's retention period. Each batch reads the period anew, so a change stops it. */
export async function applyRetention(worker: Worker): Promise<void> {
  for (const removeBatch of [expireConversations, expireAnswers]) {
    for (let found = ROWS_A_BATCH; found === ROWS_A_BATCH; ) {
      found = await inWorkspace(worker, async (tx) => {
        const [period] = await tx.select().from(retentionPeriods);
        return period ? removeBatch(tx, period.days) : 0;
      });
    }
  }
}

async function expireConversations(tx: Transaction, days: number): Promise<number> {
  await lockHolds(tx, "deleting");
  const isDue = and(isExpiredConversation(days), not(isHeld));
  const { id } = conversations;
  const due = await tx
    .select({ id })
    .from(conversations)
    .where(isDue)
    .limit(ROWS_A_BATCH)
    .for("update", { skipLocked: true });
  const ids = due.map((row) => row.id);
  // Asked again under the lock, since a customer may have written in between.
  await removeConversations(tx, and(inArray(id, ids), isDue));
  return due.length;
}

async function expireAnswers(tx: Transaction, days: number): Promise<number> {
  const due = await tx.select({ id: answers.id }).from(answers).where(isExpiredAnswer(days)).limit(ROWS_A_BATCH);
  const ids = due.map(({ id }) => id);
  await removeAnswers(tx, inArray(answers.id, ids));
  return due.length;
}
