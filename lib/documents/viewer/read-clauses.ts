import { z } from "zod";
import { inWorkspace } from "@/db/workspace-transaction";
import { findReading, type Viewer } from "./find-reading";
import { linkAcross } from "./link-across";
import { selectClauses } from "./select-clauses";
import type { ClauseRange, ViewedClause } from "./view";

const MOST_CLAUSES = 200;

const place = z.coerce.number().int().max(1e9);

export const clauseRangeSchema = z.union(
  [z.object({ page: place.min(1) }), z.object({ from: place.min(0), count: place.min(1).max(MOST_CLAUSES) })],
  `Give a page, or from and a count of at most ${MOST_CLAUSES}`,
);

/** One page's or one window's clauses, so that a long document is never loaded whole. */
export async function readClauses(viewer: Viewer, readingId: string, range: ClauseRange): Promise<ViewedClause[]> {
  const shown = await inWorkspace(viewer, async (tx) => {
    await findReading(tx, viewer, readingId);
    return selectClauses(tx, viewer, readingId, range);
  });
  return linkAcross(viewer, readingId, shown);
}
