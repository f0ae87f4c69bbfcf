import { and, asc, eq, inArray, isNull, type SQL } from "drizzle-orm";
import { audiences, documents, editions } from "@/db/schema/documents";
import { readings } from "@/db/schema/readings";
import { inWorkspace, type Transaction } from "@/db/workspace-transaction";
import type { AuditChange } from "@/lib/access/audit/record-change";
import type { Member } from "@/lib/access/scopes";
import { AppError } from "@/lib/base/errors";
import { isUuid } from "@/lib/base/validate";
import { versionOf } from "@/lib/base/version";
import type { Unread } from "@/lib/formats/block";
import { editionVersion } from "./editions/edition-version";
import { isSynced } from "./sources/decisions/decision";

export type DocumentRow = typeof documents.$inferSelect;
export type EditionRow = typeof editions.$inferSelect;

export type Edition = Pick<
  EditionRow,
  | "id"
  | "number"
  | "fileName"
  | "format"
  | "size"
  | "sha256"
  | "effectiveFrom"
  | "effectiveTo"
  | "corrects"
  | "publication"
  | "status"
  | "stage"
  | "progress"
> & { error?: string; language: string | null; unread: Unread[]; uploadedAt: string; version: string };

export type LibraryDocument = Pick<
  DocumentRow,
  "id" | "key" | "title" | "products" | "downloadable" | "sourceUrl" | "reviewBy"
> & {
  audience: string[];
  retired: boolean;
  /** Whether a help centre or `fineprint ingest` keeps the document up to date. Its key then cannot be changed. */
  synced: boolean;
  /** The status of the last uploaded edition. */
  status: Edition["status"];
  error?: string;
  /** In order of upload. */
  editions: Edition[];
  /** The version of the editable details, for optimistic locking. Each edition has its own version. */
  version: string;
};

/** The fields that a member can edit. */
export type Details = Pick<
  LibraryDocument,
  "key" | "title" | "audience" | "products" | "retired" | "downloadable" | "reviewBy"
>;

export function detailsOf(row: DocumentRow & { audience: string[] }): Details {
  const { key, title, audience, products, retiredAt, downloadable, reviewBy } = row;
  return { key, title, audience, products, retired: retiredAt !== null, downloadable, reviewBy };
}

/**
 * The SQL condition for the undeleted document with this id. A malformed id throws "not_found", like an unknown one.
 */
export function isDocument(id: string): SQL | undefined {
  if (!isUuid(id)) throw noSuchDocument();
  return and(eq(documents.id, id), isNull(documents.deletedAt));
}

export function noSuchDocument(): AppError {
  return new AppError("not_found", "There is no such document.");
}

/** Takes the document's row lock. Every change to a document or its editions takes it first. */
export async function lockDocument(tx: Transaction, id: string): Promise<DocumentRow> {
  const [row] = await tx.select().from(documents).where(isDocument(id)).for("no key update");
  if (!row) throw noSuchDocument();
  return row;
}

export async function audienceOf(tx: Transaction, documentId: string): Promise<string[]> {
  const rows = await tx.select().from(audiences).where(eq(audiences.documentId, documentId));
  return rows.map(({ audience }) => audience).sort();
}

export async function withAudiences(
  tx: Transaction,
  rows: DocumentRow[],
): Promise<(DocumentRow & { audience: string[] })[]> {
  const ids = rows.map(({ id }) => id);
  const all = await tx.select().from(audiences).where(inArray(audiences.documentId, ids));
  return rows.map((row) => ({
    ...row,
    audience: all.flatMap(({ documentId, audience }) => (documentId === row.id ? audience : [])).sort(),
  }));
}

export async function describeDocuments(tx: Transaction, rows: DocumentRow[]): Promise<LibraryDocument[]> {
  const ids = rows.map(({ id }) => id);
  const allEditions = await tx
    .select({ edition: editions, language: readings.language, unread: readings.unread })
    .from(editions)
    .leftJoin(readings, eq(readings.id, editions.readingId))
    .where(inArray(editions.documentId, ids))
    .orderBy(asc(editions.number));
  return (await withAudiences(tx, rows)).map((row) => {
    const { id, sourceUrl } = row;
    const details = detailsOf(row);
    const own = allEditions
      .filter(({ edition }) => edition.documentId === id)
      .map(({ edition, language, unread }) => describeEdition(edition, language, unread ?? []));
    const { status = "queued", error } = own.at(-1) ?? {};
    return {
      id,
      ...details,
      sourceUrl,
      synced: isSynced(row),
      status,
      error,
      editions: own,
      version: versionOf(details),
    };
  });
}

function describeEdition(row: EditionRow, language: string | null, unread: Unread[]): Edition {
  const { id, number, fileName, format, size, sha256, effectiveFrom, effectiveTo, corrects } = row;
  const { publication, status, stage, progress, error, createdAt } = row;
  return {
    id,
    number,
    fileName,
    format,
    size,
    sha256,
    effectiveFrom,
    effectiveTo,
    corrects,
    publication,
    status,
    stage,
    progress,
    error: error ?? undefined,
    language,
    unread,
    uploadedAt: createdAt.toISOString(),
    version: editionVersion(row),
  };
}

export async function getDocument(member: Member, id: string): Promise<LibraryDocument> {
  const [document] = await inWorkspace(member, async (tx) =>
    describeDocuments(tx, await tx.select().from(documents).where(isDocument(id))),
  );
  if (!document) throw noSuchDocument();
  return document;
}

export function noSuchEdition(): AppError {
  return new AppError("not_found", "The document has no such edition.");
}

export async function lockEdition(
  tx: Transaction,
  documentId: string,
  editionId: string,
): Promise<EditionRow & { document: DocumentRow }> {
  const document = await lockDocument(tx, documentId);
  const isThis = and(eq(editions.documentId, documentId), eq(editions.id, editionId));
  const [edition] = isUuid(editionId) ? await tx.select().from(editions).where(isThis).for("no key update") : [];
  if (!edition) throw noSuchEdition();
  return { ...edition, document };
}

/** An audit entry about a document. It carries the document's id, so that an erasure can find it. */
export function aboutDocument(
  { id, title }: { id: string; title: string },
  action: string,
  detail?: string,
): AuditChange {
  return { area: "documents", action, subjectId: id, subject: title, detail };
}
