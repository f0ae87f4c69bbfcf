import { desc, eq, ne, sql } from "drizzle-orm";
import { generations } from "@/db/schema/search";
import { workspaces } from "@/db/schema/workspaces";
import { inWorkspace, readInWorkspace, type Scope, type Transaction } from "@/db/workspace-transaction";
import { recordChange } from "@/lib/access/audit/record-change";
import { type Member, requireRole } from "@/lib/access/scopes";
import { config } from "@/lib/base/config";
import { AppError } from "@/lib/base/errors";
import { checkVersion, versionOf } from "@/lib/base/version";
import { inWorkspaceWithJobs } from "@/lib/platform/jobs";
import { TERM_RULES } from "@/lib/search/text/terms";
import type { IndexDescription } from "./describe-index";

export type Generation = Omit<typeof generations.$inferSelect, "workspaceId" | "createdAt">;

export async function generationIn(tx: Transaction, state: "active" | "building"): Promise<Generation | undefined> {
  const [generation] = await tx.select().from(generations).where(eq(generations.state, state));
  return generation;
}

/**
 * Publishing a reading takes this lock in shared mode and changing generations takes it exclusively, so that a new
 * generation cannot miss a reading.
 */
export async function lockGenerations(tx: Transaction, strength: "share" | "no key update"): Promise<void> {
  await tx.select({ id: workspaces.workspaceId }).from(workspaces).for(strength);
}

export function embedderFor(language: string | null): string {
  const { FINEPRINT_EMBEDDER, FINEPRINT_MULTILINGUAL_EMBEDDER } = config();
  return (language ?? "en") === "en" ? FINEPRINT_EMBEDDER : FINEPRINT_MULTILINGUAL_EMBEDDER;
}

/**
 * The index generation in use. For an empty workspace it creates one, with the embedder for the first document's
 * language.
 */
export async function activeGeneration(scope: Scope, language: string | null): Promise<Generation> {
  const [known] = await readInWorkspace<Generation>(
    scope,
    sql`select number, embedder, term_rules as "termRules", state, error from generations where state = 'active'`,
  );
  if (known) return known;
  return inWorkspace(scope, async (tx) => {
    await lockGenerations(tx, "no key update");
    return (await generationIn(tx, "active")) ?? addGeneration(tx, embedderFor(language), "active");
  });
}

export async function addGeneration(
  tx: Transaction,
  embedder: string,
  state: "active" | "building",
): Promise<Generation> {
  const [last] = await tx.select().from(generations).orderBy(desc(generations.number)).limit(1);
  const [added] = await tx
    .insert(generations)
    .values({ number: (last?.number ?? 0) + 1, embedder, termRules: TERM_RULES, state })
    .returning();
  if (!added) throw new AppError("internal", "The index generation was not stored.");
  return added;
}

/**
 * An embedder's name is a path on the server or something to download, so members may choose only those that the
 * operator has set.
 */
export function offeredEmbedders(): string[] {
  return [...new Set([embedderFor("en"), config().FINEPRINT_MULTILINGUAL_EMBEDDER])];
}

/** Starts a rebuild in the background. The active index is used until the new one is complete. */
export async function changeEmbedder(member: Member, chosen: string, ifVersion?: string): Promise<void> {
  requireRole(member, "editor");
  await inWorkspaceWithJobs(member, async (tx, enqueue) => {
    await lockGenerations(tx, "no key update");
    const live = await tx.select().from(generations).where(ne(generations.state, "dropped"));
    const [active, building] = (["active", "building"] as const).map((state) =>
      live.find((each) => each.state === state),
    );
    const embedder = checkEmbedder(ifVersion, (building ?? active)?.embedder, chosen);
    // The active embedder may be chosen even if it is no longer offered. That cancels a rebuild.
    if (embedder !== active?.embedder && !offeredEmbedders().includes(embedder)) {
      throw new AppError(
        "invalid_request",
        `The embedder must be one that the server is set up for: ${offeredEmbedders().join(" or ")}.`,
      );
    }
    await tx.update(workspaces).set({ embedderChosen: true });
    if (building?.embedder !== embedder) {
      await tx.update(generations).set({ state: "dropped" }).where(eq(generations.state, "building"));
      if (active?.embedder !== embedder) await addGeneration(tx, embedder, active ? "building" : "active");
      if (building || active?.embedder !== embedder)
        await recordChange(tx, member, { area: "settings", action: "Changed the search model", detail: embedder });
    }
    await enqueue("update-index", member.workspaceId);
  });
}

/**
 * The version for optimistic concurrency. It follows the embedder chosen last, so it does not change when a rebuild
 * ends.
 */
export function embedderVersion({ active, rebuild }: IndexDescription): string {
  return versionOf({ embedder: rebuild?.embedder ?? active });
}

/** Checks `ifVersion` against `present`, the embedder chosen last, and returns the embedder to use. */
function checkEmbedder(ifVersion: string | undefined, present: string | undefined, embedder: string): string {
  return checkVersion(ifVersion, { embedder: present }, { embedder }).embedder ?? embedder;
}
