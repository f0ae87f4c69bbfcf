import { and, asc, eq, isNotNull, or, sql } from "drizzle-orm";
import { clauses } from "@/db/schema/readings";
import { inWorkspace } from "@/db/workspace-transaction";
import { findReading, type Viewer } from "./find-reading";
import { measureDepths } from "./measure-depths";
import type { OutlineEntry } from "./view";

const MOST_ENTRIES = 1500;

/** The headings in reading order. Of a very long outline, the upper levels are kept. */
export function readOutline(viewer: Viewer, readingId: string): Promise<OutlineEntry[]> {
  return inWorkspace(viewer, async (tx) => {
    await findReading(tx, viewer, readingId);
    const { id, ordinal, page, kind, heading, label } = clauses;
    const rows = await tx
      .select({
        id,
        ordinal,
        page,
        label,
        opening: sql<string>`left(${clauses.text}, least(${clauses.bodyStart}, 160))`,
      })
      .from(clauses)
      .where(
        and(eq(clauses.readingId, readingId), or(eq(kind, "section"), and(eq(kind, "paragraph"), isNotNull(heading)))),
      )
      .orderBy(sql`jsonb_array_length(${clauses.path})`, asc(ordinal))
      .limit(MOST_ENTRIES);
    const ordinals = rows.map((row) => row.ordinal);
    const depthOf = await measureDepths(tx, readingId, ordinals);
    return rows
      .map(({ opening, label, ...entry }) => ({
        ...entry,
        title: opening.trim() || label,
        depth: depthOf(entry.ordinal).depth,
      }))
      .sort((a, b) => a.ordinal - b.ordinal);
  });
}
