import { and, eq, inArray } from "drizzle-orm";
import { z } from "zod";
import { conflicts, likenesses, printedDates } from "@/db/schema/todos";
import { inWorkspace, type Transaction } from "@/db/workspace-transaction";
import { type Member, requireRole } from "@/lib/access/scopes";
import { AppError } from "@/lib/base/errors";
import { validate } from "@/lib/base/validate";

const pairSchema = z.tuple([z.guid(), z.guid()]);

export const dismissalSchema = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("likely"), documentIds: pairSchema }),
  z.strictObject({ kind: z.literal("conflicts"), clauseIds: pairSchema }),
  z.strictObject({ kind: z.literal("dates"), editionId: z.guid() }),
]);

export type Dismissal = z.infer<typeof dismissalSchema>;

/** Takes a suggestion off the list for good. Reading the file again, or another such answer, does not bring it back. */
export async function dismissTodo(member: Member, input: unknown): Promise<void> {
  requireRole(member, "editor");
  const dismissal = validate(dismissalSchema, input);
  const dismissed = await inWorkspace(member, (tx) => dismiss(tx, dismissal));
  if (!dismissed.length) throw new AppError("not_found", "That is no longer on the list.");
}

function dismiss(tx: Transaction, dismissal: Dismissal): Promise<unknown[]> {
  const change = { dismissed: true };
  if (dismissal.kind === "dates")
    return tx.update(printedDates).set(change).where(eq(printedDates.editionId, dismissal.editionId)).returning();
  const [table, one, other, ids] =
    dismissal.kind === "likely"
      ? [likenesses, likenesses.laterId, likenesses.earlierId, dismissal.documentIds]
      : [conflicts, conflicts.firstId, conflicts.secondId, dismissal.clauseIds];
  return tx
    .update(table)
    .set(change)
    .where(and(inArray(one, ids), inArray(other, ids)))
    .returning();
}
