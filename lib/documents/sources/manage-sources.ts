import { asc, eq, sql } from "drizzle-orm";
import { z } from "zod";
import { documents, sources } from "@/db/schema/documents";
import { inWorkspace, type Transaction } from "@/db/workspace-transaction";
import { audienceSchema } from "@/lib/access/audience";
import { type Change, recordChange } from "@/lib/access/record-change";
import { type Member, requireRole } from "@/lib/access/scopes";
import { AppError } from "@/lib/base/errors";
import { isUuid, validate } from "@/lib/base/validate";
import { productsSchema } from "@/lib/documents/upload-document";
import { inWorkspaceWithJobs } from "@/lib/platform/jobs";
import { checkAddress, type Guard, systemGuard } from "@/lib/platform/outbound/fetch-guarded";

export const newSourceSchema = z.object({
  url: z.url({ protocol: /^https?$/, error: "must be an http or https address" }).max(2000),
  audience: audienceSchema.default(["staff"]),
  products: productsSchema.default([]),
  intervalHours: z.int().min(1).max(720).default(24),
});

export type Source = Omit<typeof sources.$inferSelect, "workspaceId"> & {
  /** Its documents that answer. */
  pages: number;
};

const noSuchSource = (): AppError => new AppError("not_found", "There is no such help centre.");

/** Without the address's query, which may hold a secret. */
function aboutSource({ id, url }: Pick<Source, "id" | "url">, action: string): Change {
  const { host, pathname } = new URL(url);
  return { area: "documents", action, subjectId: id, subject: host + pathname };
}

async function describeSources(tx: Transaction, id?: string): Promise<Source[]> {
  const pages = sql<number>`(select count(*)::int from documents d
    where d.source_id = sources.id and retired_at is null and deleted_at is null)`;
  const rows = await tx
    .select({ row: sources, pages })
    .from(sources)
    .where(id === undefined ? undefined : eq(sources.id, id))
    .orderBy(asc(sources.createdAt));
  return rows.map(({ row: { workspaceId, ...shown }, pages }) => ({ ...shown, pages }));
}

async function findSource(tx: Transaction, id: string): Promise<Source> {
  const [source] = isUuid(id) ? await describeSources(tx, id) : [];
  if (!source) throw noSuchSource();
  return source;
}

export function listSources(member: Member): Promise<Source[]> {
  return inWorkspace(member, (tx) => describeSources(tx));
}

export function getSource(member: Member, id: string): Promise<Source> {
  return inWorkspace(member, (tx) => findSource(tx, id));
}

/** Adds a page or a sitemap, which the worker then fetches, and again at each interval. */
export async function addSource(member: Member, input: unknown, guard: Guard = systemGuard()): Promise<Source> {
  requireRole(member, "editor");
  const given = validate(newSourceSchema, input);
  const url = new URL(given.url);
  url.hash = "";
  await checkAddress(url, guard);
  return inWorkspaceWithJobs(member, async (tx, enqueue) => {
    const [added] = await tx
      .insert(sources)
      .values({ ...given, url: url.href })
      .onConflictDoNothing()
      .returning();
    if (!added) throw new AppError("conflict", "That address has been added already.");
    await recordChange(tx, member, aboutSource(added, "Added a help centre"));
    await enqueue("sync-source", added.id);
    return findSource(tx, added.id);
  });
}

export function syncSourceNow(member: Member, id: string): Promise<Source> {
  requireRole(member, "editor");
  return inWorkspaceWithJobs(member, async (tx, enqueue) => {
    await recordChange(tx, member, aboutSource(await findSource(tx, id), "Had a help centre fetched again"));
    await tx.update(sources).set({ status: "queued" }).where(eq(sources.id, id));
    await enqueue("sync-source", id);
    return findSource(tx, id);
  });
}

/** Stops the syncing. Its documents stay as they are, and the same address added again takes them over. */
export async function removeSource(member: Member, id: string): Promise<void> {
  requireRole(member, "editor");
  await inWorkspace(member, async (tx) => {
    await recordChange(tx, member, aboutSource(await findSource(tx, id), "Removed a help centre"));
    await tx.delete(sources).where(eq(sources.id, id));
    await tx.update(documents).set({ sourceId: null }).where(eq(documents.sourceId, id));
  });
}
