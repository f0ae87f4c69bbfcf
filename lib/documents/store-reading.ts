import { and, eq, sql } from "drizzle-orm";
import { insertRows } from "@/db/insert-rows";
import { editions } from "@/db/schema/documents";
import { clauses, links, readings } from "@/db/schema/readings";
import { passages } from "@/db/schema/search";
import { inWorkspace, type Scope } from "@/db/workspace-transaction";
import { batches } from "@/lib/base/batches";
import { deleteInBatches, unindexReading } from "@/lib/search/remove-index";
import { type Run, report } from "./ingestion-run";
import type { Reading } from "./make-reading";

/** Raise this when the same file gives other clauses or passages. It tells which editions are worth reading again. */
export const PARSER_VERSION = 1;

const ROWS_A_BATCH = 200;

/** Writes a reading in short transactions. Nobody sees it until it is published. */
export async function storeReading(run: Run, name: string, reading: Reading): Promise<void> {
  const { worker, readingId } = run;
  const { language, pages } = reading;
  await inWorkspace(worker, (tx) =>
    tx
      .insert(readings)
      .values({ id: readingId, editionId: run.edition.id, parserVersion: PARSER_VERSION, name, language, pages }),
  );
  const clauseRows = reading.clauses.map((clause, ordinal) => ({
    ...clause,
    readingId,
    ordinal,
    lastPage: clause.lines.at(-1)?.page ?? clause.page,
  }));
  const linkRows = reading.links.map(({ from, to, kind, span }) => ({
    readingId,
    source: from,
    target: to,
    kind,
    spanStart: span?.start ?? null,
    spanEnd: span?.end ?? null,
  }));
  const passageRows = reading.passages.map((passage, ordinal) => ({ ...passage, readingId, ordinal }));

  for (const batch of batches(clauseRows, ROWS_A_BATCH)) {
    await inWorkspace(worker, (tx) => insertRows(tx, clauses, batch));
    await report(run, "outlining", (batch[0]?.ordinal ?? 0) / clauseRows.length);
  }
  for (const batch of batches(linkRows, ROWS_A_BATCH)) await inWorkspace(worker, (tx) => insertRows(tx, links, batch));
  for (const batch of batches(passageRows, ROWS_A_BATCH))
    await inWorkspace(worker, (tx) => insertRows(tx, passages, batch));
}

export async function deleteReading(scope: Scope, readingId: string): Promise<void> {
  await unindexReading(scope, readingId);
  for (const table of ["links", "clauses"]) await deleteInBatches(scope, table, sql`reading_id = ${readingId}`);
  await inWorkspace(scope, (tx) => tx.delete(readings).where(eq(readings.id, readingId)));
}

/** Clears what an edition's other attempts left: half-made readings, and the index of those that were replaced. */
export async function tidyReadings(scope: Scope, editionId: string): Promise<void> {
  const leftOver = await inWorkspace(scope, (tx) =>
    tx
      .select({ id: readings.id, published: readings.published })
      .from(readings)
      .innerJoin(editions, eq(editions.id, readings.editionId))
      .where(
        and(
          eq(editions.id, editionId),
          ...[editions.readingId, editions.pendingReadingId].map(
            (kept) => sql`${readings.id} is distinct from ${kept}`,
          ),
        ),
      ),
  );
  for (const { id, published } of leftOver) await (published ? unindexReading(scope, id) : deleteReading(scope, id));
}
