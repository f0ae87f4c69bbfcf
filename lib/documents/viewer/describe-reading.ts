import { and, eq, max } from "drizzle-orm";
import { clauses, readings } from "@/db/schema/readings";
import { workspaces } from "@/db/schema/workspaces";
import type { Transaction } from "@/db/workspace-transaction";
import { findReading, notOpen, type Viewer } from "./find-reading";
import { isShownTo } from "./is-shown";
import type { ViewedDocument } from "./view";

export async function describeReading(tx: Transaction, viewer: Viewer, readingId: string): Promise<ViewedDocument> {
  const { document, edition, mayDownload } = await findReading(tx, viewer, readingId);
  const [reading] = await tx
    .select({ language: readings.language, pages: readings.pages, slug: workspaces.slug })
    .from(readings)
    .innerJoin(workspaces, eq(workspaces.workspaceId, readings.workspaceId))
    .where(eq(readings.id, readingId));
  if (!reading) throw notOpen();
  const [last] = await tx
    .select({ ordinal: max(clauses.ordinal) })
    .from(clauses)
    .where(and(eq(clauses.readingId, readingId), isShownTo(viewer)));
  const { number, effectiveFrom, effectiveTo, publication } = edition;
  return {
    ...reading,
    readingId,
    title: document.title,
    retired: document.retiredAt !== null,
    sourceUrl: document.sourceUrl,
    fileName: mayDownload ? edition.fileName : null,
    format: edition.format,
    edition: { number, effectiveFrom, effectiveTo, publication },
    pages: viewer.kind === "member" ? reading.pages : reading.pages.map(({ width, height }) => ({ width, height })),
    clauseCount: (last?.ordinal ?? -1) + 1,
  };
}
