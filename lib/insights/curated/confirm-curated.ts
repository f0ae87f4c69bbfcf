import { eq, sql } from "drizzle-orm";
import { insertRows } from "@/db/insert-rows";
import { curatedAnswers, grounds } from "@/db/schema/insights";
import { inWorkspace, type Transaction } from "@/db/workspace-transaction";
import { recordChange } from "@/lib/access/audit/record-change";
import { readerFor } from "@/lib/access/readers/reader";
import { type Member, requireRole } from "@/lib/access/scopes";
import { AppError } from "@/lib/base/errors";
import { lockDocument } from "@/lib/documents/document";
import type { Curated, Ground } from "./curated";
import { reachByDocument } from "./find-reach";
import { getCurated, readCurated } from "./read-curated";

/**
 * Confirms that a curated answer is also right for the wording in force. Readers of earlier editions keep getting it.
 * `seen` is the `reviewVersion` that the editor was shown.
 */
export function confirmCurated(member: Member, id: string, seen?: string): Promise<void> {
  return review(member, id, seen, "Confirmed a curated answer as still right", async (tx, curated, today) => {
    const earlier = (await reachByDocument(tx, id, today)).flatMap(({ editions }) => editions);
    const confirmedFor = new Set([
      ...earlier.flatMap((edition) => (edition.isGiven ? edition.id : [])),
      ...curated.grounds.flatMap(({ editionId }) => editionId ?? []),
    ]);
    await tx.delete(grounds).where(eq(grounds.curatedId, id));
    await insertRows(
      tx,
      grounds,
      curated.grounds.flatMap(restsOnNow).map((clauseId, position) => ({ curatedId: id, clauseId, position })),
    );
    return { confirmedFor: [...confirmedFor], keptForEarlier: false };
  });
}

/** Marks a curated answer as right for the earlier wording only. Readers of that wording keep getting it. */
export function keepForEarlier(member: Member, id: string, seen?: string): Promise<void> {
  return review(member, id, seen, "Kept a curated answer for the earlier wording", async () => ({
    keptForEarlier: true,
  }));
}

/**
 * The clause that a confirmed answer rests on from now on. A removed clause is kept as a ground, so that holders of an
 * edition that nobody reviewed still do not get the answer.
 */
function restsOnNow({ clauseId, successor, trouble }: Ground): string[] {
  if (trouble === null || trouble === "changed") return [successor?.id ?? clauseId];
  return trouble === "removed" && !successor ? [clauseId] : [];
}

type Verdict = Partial<Pick<typeof curatedAnswers.$inferInsert, "confirmedFor" | "keptForEarlier">>;

async function review(
  member: Member,
  id: string,
  seen: string | undefined,
  action: string,
  decide: (tx: Transaction, curated: Curated, today: string) => Promise<Verdict>,
): Promise<void> {
  requireRole(member, "editor");
  const { reviewVersion } = await getCurated(member, id);
  const { today } = await readerFor(member, {});
  await inWorkspace(member, async (tx) => {
    await lockDocument(tx, id);
    const curated = await readCurated(tx, id, today);
    if (curated.reviewVersion !== (seen ?? reviewVersion))
      throw new AppError(
        "conflict",
        "The answer or the wording under it has changed since this page was opened. Reload it, and look again.",
      );
    const verdict = await decide(tx, curated, today);
    await tx
      .update(curatedAnswers)
      .set({ ...verdict, reviewedAt: sql`now()` })
      .where(eq(curatedAnswers.id, id));
    await recordChange(tx, member, { area: "answers", action, subjectId: id });
  });
}
