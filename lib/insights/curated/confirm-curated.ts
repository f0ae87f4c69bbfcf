import { eq, sql } from "drizzle-orm";
import { insertRows } from "@/db/insert-rows";
import { curatedAnswers, grounds } from "@/db/schema/insights";
import { inWorkspace } from "@/db/workspace-transaction";
import { recordChange } from "@/lib/access/record-change";
import { type Member, requireRole } from "@/lib/access/scopes";
import { lockDocument } from "@/lib/documents/document";
import { standingClause } from "./curated";
import { getCurated } from "./get-curated";

/** It is still right: from now on it rests on the wording in force, and no longer on what has gone. */
export async function confirmCurated(member: Member, id: string): Promise<void> {
  requireRole(member, "editor");
  const curated = await getCurated(member, id);
  const standing = curated.grounds.flatMap((ground) => standingClause(ground) ?? []);
  await inWorkspace(member, async (tx) => {
    await lockDocument(tx, id);
    await tx.delete(grounds).where(eq(grounds.curatedId, id));
    await insertRows(
      tx,
      grounds,
      standing.map((clause, position) => ({ curatedId: id, clauseId: clause.id, position })),
    );
    await tx.update(curatedAnswers).set({ reviewedAt: sql`now()` }).where(eq(curatedAnswers.id, id));
    const action = "Confirmed a curated answer as still right";
    await recordChange(tx, member, { area: "answers", action, subjectId: id, subject: curated.question });
  });
}
