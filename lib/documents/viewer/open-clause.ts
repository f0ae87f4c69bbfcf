import { eq } from "drizzle-orm";
import { clauses } from "@/db/schema/readings";
import { inWorkspace } from "@/db/workspace-transaction";
import { isUuid } from "@/lib/base/validate";
import { describeReading } from "./describe-reading";
import { notOpen, type Viewer } from "./find-reading";
import { linkAcross } from "./link-across";
import { selectClauses } from "./select-clauses";
import type { OpenedClause } from "./view";

/** What a clause's permanent address opens: the clause, and the reading that it was cited from. */
export async function openClause(viewer: Viewer, clauseId: string): Promise<OpenedClause> {
  if (!isUuid(clauseId)) throw notOpen();
  const { document, shown } = await inWorkspace(viewer, async (tx) => {
    const [place] = await tx
      .select({ readingId: clauses.readingId, ordinal: clauses.ordinal })
      .from(clauses)
      .where(eq(clauses.id, clauseId));
    if (!place) throw notOpen();
    const document = await describeReading(tx, viewer, place.readingId);
    return { document, shown: await selectClauses(tx, viewer, place.readingId, { from: place.ordinal, count: 1 }) };
  });
  const [clause] = await linkAcross(viewer, document.readingId, shown);
  if (!clause) throw notOpen();
  return { document, clause };
}
