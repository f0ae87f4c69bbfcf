import { and, inArray, sql } from "drizzle-orm";
import { z } from "zod";
import { documents } from "@/db/schema/documents";
import { inWorkspace } from "@/db/workspace-transaction";
import { type Member, requireRole } from "@/lib/access/scopes";
import { batches } from "@/lib/base/batches";
import { encodeCursor, instantSchema } from "@/lib/base/cursor";
import { validate } from "@/lib/base/validate";
import { libraryFilterSchema, matchesFilter } from "@/lib/documents/document-filter";
import { orderOf } from "@/lib/documents/document-order";

/** Documents to a transaction. */
const BATCH = 25;
const MOST_A_STEP = 2000;
const STEP_MILLISECONDS = 2000;

const selectionSchema = z.union([
  z.strictObject({ ids: z.array(z.guid()).min(1).max(1000) }),
  z.strictObject({ filter: libraryFilterSchema, until: instantSchema }),
]);

const stepSchema = z.strictObject({ selection: selectionSchema, cursor: z.string().optional() });

/** The documents that were ticked, or all that match a filter and were there when they were counted. */
export type Selection = z.infer<typeof selectionSchema>;
export type StepRequest = z.infer<typeof stepSchema>;

/** What became of one batch. A document in neither list was already as wanted. */
export type BatchResult = { changed: string[]; refused: { id: string; cause: string }[] };

export type Refused = { id: string; key: string; title: string; cause: string };
export type BulkStep = { changed: number; unchanged: number; refused: Refused[]; nextCursor: string | null };

/**
 * One step of a bulk change: it works for a couple of seconds, and the caller asks again from `nextCursor`. So no
 * request is long, and a change can be stopped. Each step is safe to repeat.
 */
export async function workThrough(
  member: Member,
  request: unknown,
  apply: (ids: string[]) => Promise<BatchResult>,
  milliseconds = STEP_MILLISECONDS,
): Promise<BulkStep> {
  requireRole(member, "editor");
  const { selection, cursor } = validate(stepSchema, request);
  const { orderBy, place, after } = orderOf("newest", cursor);
  const isSelected =
    "ids" in selection
      ? and(matchesFilter({}), inArray(documents.id, selection.ids))
      : and(matchesFilter(selection.filter), sql`${documents.createdAt} <= ${selection.until}::timestamptz`);
  const due = await inWorkspace(member, (tx) =>
    tx
      .select({ id: documents.id, key: documents.key, title: documents.title, place })
      .from(documents)
      .where(and(isSelected, after))
      .orderBy(orderBy)
      .limit(MOST_A_STEP),
  );

  const step: BulkStep = { changed: 0, unchanged: 0, refused: [], nextCursor: null };
  const deadline = Date.now() + milliseconds;
  for (const batch of batches(due, BATCH)) {
    const { changed, refused } = await apply(batch.map(({ id }) => id));
    const causes = new Map(refused.map(({ id, cause }) => [id, cause]));
    step.changed += changed.length;
    step.unchanged += batch.length - changed.length - refused.length;
    for (const { place: at, ...document } of batch) {
      const cause = causes.get(document.id);
      if (cause) step.refused.push({ ...document, cause });
      const isLast = due.length < MOST_A_STEP && document.id === due.at(-1)?.id;
      step.nextCursor = isLast ? null : encodeCursor([at, document.id]);
    }
    if (Date.now() >= deadline) break;
  }
  return step;
}
