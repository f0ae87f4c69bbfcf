import { isDeepStrictEqual } from "node:util";
import { eq } from "drizzle-orm";
import { documents, editions, sources } from "@/db/schema/documents";
import { workspaces } from "@/db/schema/workspaces";
import { inWorkspace, type Transaction } from "@/db/workspace-transaction";
import { todayIn } from "@/lib/access/readers/reader";
import type { WorkerScope } from "@/lib/access/scopes";
import { AppError, isAppError } from "@/lib/base/errors";
import { hasDates } from "@/lib/documents/editions/timeline";
import { titleFromFileName } from "@/lib/documents/file-names";
import { parseWithinLimits } from "@/lib/documents/ingest/parse-within-limits";
import { PARSER_VERSION } from "@/lib/documents/ingest/store-reading";
import { sha256Of } from "@/lib/documents/upload/add-edition";
import type { Parsed } from "@/lib/formats/block";
import { readOriginal } from "@/lib/platform/file-store";
import { inWorkspaceWithJobs } from "@/lib/platform/jobs";
import { claimDecisionsByTitle, hashOf, isKeptOut } from "./decisions/decision";
import type { ListingEntry, PageFile } from "./listing";
import { markPagesPresent } from "./page-presence";
import { adoptPage, type PageSettings, type SyncedPage, settingsOfNewPage } from "./page-settings";
import { lockKey, storeSynced } from "./store-synced";

/** Content hashes are prefixed with the parser version, because two versions may read the same file differently. */
const BY_THIS_PARSER = `${PARSER_VERSION}:`;

/**
 * Adds an edition if the page's text or pictures have changed. A page that a member has deleted is not even fetched.
 */
export async function syncPage(worker: WorkerScope, sourceId: string, entry: ListingEntry): Promise<void> {
  const claim = (tx: Transaction): Promise<ClaimedPage | null> => claimPage(tx, sourceId, entry.key);
  const claimed = await inWorkspace(worker, claim);
  if (!claimed) return;
  const { page: known } = claimed;
  const file = await entry.fetch(known?.sourceRevision ?? null);
  const sourceRevision = file ? (file.revision ?? sha256Of(file.bytes)) : known?.sourceRevision;
  const isChanged = file && sourceRevision !== known?.sourceRevision;
  if (!isChanged && known?.sourceUrl === entry.url && !known.vanishedAt) return;
  const sourceHash = isChanged ? await storeIfChanged(worker, sourceId, entry, file, claimed) : undefined;

  await inWorkspaceWithJobs(worker, async (tx, enqueue) => {
    const { page } = (await claim(tx)) ?? {};
    if (!page) return;
    await tx
      .update(documents)
      .set({ sourceUrl: entry.url, sourceHash, sourceRevision })
      .where(eq(documents.id, page.id));
    await markPagesPresent(tx, page);
    // The page may have been dropped from the index while it was retired.
    if (page.vanishedAt) await enqueue("update-index", worker.workspaceId);
  });
}

/** Parses the file, stores an edition if the content is new, and returns the content hash. */
async function storeIfChanged(
  worker: WorkerScope,
  sourceId: string,
  { key, url }: ListingEntry,
  { bytes, fileName }: PageFile,
  first: ClaimedPage,
): Promise<string> {
  const claim = (tx: Transaction): Promise<ClaimedPage | null> => claimPage(tx, sourceId, key);
  const parsed = await parseWithinLimits(bytes, fileName);
  const sourceHash = hashOfContent(parsed, bytes);
  if (!first.page)
    await inWorkspace(worker, (tx) => claimDecisionsByTitle(tx, parsed.title || titleFromFileName(fileName), key));

  // Repeat if a member changed the page or its source in the meantime.
  let claimed: ClaimedPage | null = first;
  while (claimed && (await hasNewContent(worker, claimed.page, sourceHash, bytes))) {
    const planned = claimed;
    const edition = { key, fileName, format: parsed.format, bytes, ...planned.settings };
    const brought = { sourceId, sourceUrl: url, sourceHash, parsed };
    if (await storeSynced(worker, edition, brought, async (tx) => isDeepStrictEqual(await claim(tx), planned))) break;
    claimed = await inWorkspace(worker, claim);
  }
  return sourceHash;
}

type ClaimedPage = { page?: SyncedPage; settings: PageSettings & { effectiveFrom?: string } };

/** Locks the source and the page, and returns the next edition's settings. Null if the sync must skip the page. */
async function claimPage(tx: Transaction, sourceId: string, key: string): Promise<ClaimedPage | null> {
  const [source] = await tx.select().from(sources).where(eq(sources.id, sourceId)).for("share");
  const { page, decided } = await lockKey(tx, key);
  if (!source || isKeptOut(decided)) return null;
  if (!page) return { settings: settingsOfNewPage(source, decided) };
  if (page.sourceId === source.id) {
    const { audience, products } = page;
    return { page, settings: { audience, products, effectiveFrom: await firstDayOfNext(tx, page) } };
  }
  if (page.sourceId && (await tx.$count(sources, eq(sources.id, page.sourceId))))
    throw new AppError("conflict", "Another help centre of this workspace has it.");
  await adoptPage(tx, source, page);
  return claimPage(tx, sourceId, key);
}

/**
 * Once a member has dated one of a page's editions, every later edition needs a first day. It gets the day of the sync.
 */
async function firstDayOfNext(tx: Transaction, page: SyncedPage): Promise<string | undefined> {
  if (!hasDates(await tx.select().from(editions).where(eq(editions.documentId, page.id)))) return undefined;
  const [workspace] = await tx.select({ timeZone: workspaces.timeZone }).from(workspaces);
  return workspace && todayIn(workspace.timeZone);
}

/**
 * Hashes a page's text and pictures. Hashing its bytes would not work, because most sites change them on every request.
 */
function hashOfContent({ title, blocks }: Parsed, file: Uint8Array): string {
  const shown = blocks.filter(({ layer }) => !layer);
  const pictures = shown.flatMap(({ pictures = [] }) => pictures);
  // A figure with a `place` is rendered from the file and has no bytes of its own, so the whole file is hashed.
  const drawnFrom = pictures.some(({ place }) => place) ? [file] : pictures.flatMap(({ bytes }) => bytes ?? []);
  return BY_THIS_PARSER + hashOf([title, ...shown.map(({ text }) => text), ...drawnFrom.map(sha256Of)].join("\n"));
}

/**
 * Whether the page's content differs from the last sync and from every edition that a member has rolled back. After a
 * change of parser version, the last synced file is parsed again, so that the hashes are comparable.
 */
async function hasNewContent(
  worker: WorkerScope,
  page: SyncedPage | undefined,
  hash: string,
  file: Uint8Array,
): Promise<boolean> {
  if (!page) return true;
  if (page.sourceHash === hash) return false;
  const lastSynced = page.sourceHash?.startsWith(BY_THIS_PARSER) ? null : page.sourceEditionId;
  const all = await inWorkspace(worker, (tx) => tx.select().from(editions).where(eq(editions.documentId, page.id)));
  const seen = all.filter(({ id, publication }) => id === lastSynced || publication === "withdrawn");
  for (const { id, fileName, sha256 } of seen) {
    if (sha256 === sha256Of(file)) return false;
    try {
      const original = await readOriginal(worker, id);
      if (hashOfContent(await parseWithinLimits(original, fileName), original) === hash) return false;
    } catch (error) {
      // A stored file that cannot be read counts as different.
      if (!isAppError(error) || error.code === "unavailable") throw error;
    }
  }
  return true;
}
