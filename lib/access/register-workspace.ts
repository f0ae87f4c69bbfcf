import { randomBytes, randomUUID } from "node:crypto";
import { database } from "@/db/client";
import { slugs } from "@/db/schema/global";
import { members, workspaces } from "@/db/schema/workspaces";
import type { Transaction } from "@/db/workspace-transaction";
import { grant } from "./grant";
import { PERMISSIONS } from "./permissions";
import { type Member, OPERATOR } from "./scopes";
import { sealSecret } from "./stored-secret";
import { newToken } from "./tokens";

export const SAMPLE_SLUG = "sample";

export type NewWorkspace = { owner: Member; slug: string; identitySecret: string };

/** The caller has already decided that this workspace may be made: it is the operator, the set-up page or the launcher. */
export async function registerWorkspace(
  details: { name: string; ownerId?: string; sample?: boolean },
  tx?: Transaction,
): Promise<NewWorkspace> {
  if (!tx) return database().transaction((own) => registerWorkspace(details, own));
  const { name, ownerId = null, sample = false } = details;
  const workspaceId = randomUUID();
  const identitySecret = newToken("fpid");
  const slug = sample ? SAMPLE_SLUG : await claimSlug(tx, workspaceId, slugOf(name));
  if (sample) await tx.insert(slugs).values({ slug, workspace: workspaceId });
  await tx
    .insert(workspaces)
    .values({ workspaceId, slug, name, sample, identitySecret: await sealSecret(identitySecret) });
  if (ownerId) await tx.insert(members).values({ workspaceId, userId: ownerId, role: "owner" });
  return {
    owner: grant<Member>({
      kind: "member",
      workspaceId,
      role: "owner",
      userId: ownerId,
      actor: OPERATOR,
      permissions: PERMISSIONS,
    }),
    slug,
    identitySecret,
  };
}

function slugOf(name: string): string {
  const words = name
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .slice(0, 40)
    .match(/[a-z0-9]+/g);
  return words?.join("-") ?? "workspace";
}

async function claimSlug(tx: Transaction, workspace: string, wanted: string): Promise<string> {
  for (let slug = wanted; ; slug = `${wanted}-${randomBytes(3).toString("hex")}`) {
    if (slug === SAMPLE_SLUG) continue;
    const claimed = await tx.insert(slugs).values({ slug, workspace }).onConflictDoNothing().returning();
    if (claimed.length) return slug;
  }
}
