import { and, asc, eq, gt, or, type SQL, sql } from "drizzle-orm";
import { database } from "@/db/client";
import { invitations } from "@/db/schema/invitations";
import { workspaces } from "@/db/schema/workspaces";
import { requireUser, usersAt } from "@/lib/access/accounts/account";
import { hashToken } from "@/lib/access/tokens";
import type { Membership } from "@/lib/access/users";

/** The membership that it would give. */
export type OpenInvitation = Membership & { id: string };

type LinkedInvitation = OpenInvitation & {
  /** Whether the link is the one from the mail, which proves the address. */
  isFromMail: boolean;
  /** What the address has already. */
  account: "none" | "unconfirmed" | "confirmed";
};

function findOpen(where: SQL | undefined): Promise<(OpenInvitation & { mailHash: string })[]> {
  const { id, workspaceId, email, role, mailHash } = invitations;
  return database()
    .select({ id, workspaceId, email, role, mailHash, slug: workspaces.slug, name: workspaces.name })
    .from(invitations)
    .innerJoin(workspaces, eq(workspaces.workspaceId, workspaceId))
    .where(and(where, gt(invitations.expiresAt, sql`now()`)))
    .orderBy(asc(invitations.createdAt));
}

/** Null when it is unknown, used, revoked or expired. */
export async function findInvitation(token: string): Promise<LinkedInvitation | null> {
  const hash = hashToken(token);
  const [found] = await findOpen(or(eq(invitations.linkHash, hash), eq(invitations.mailHash, hash)));
  if (!found) return null;
  const { mailHash, ...invitation } = found;
  const [first] = await usersAt(found.email);
  const account = first?.confirmed ? "confirmed" : first ? "unconfirmed" : "none";
  return { ...invitation, isFromMail: mailHash === hash, account };
}

/** Those that the user may accept without their links, which takes a confirmed address. */
export async function listOwnInvitations(userId: string | undefined): Promise<OpenInvitation[]> {
  const { email, confirmed } = await requireUser(userId);
  const found = confirmed ? await findOpen(eq(invitations.email, email)) : [];
  return found.map(({ mailHash: _, ...invitation }) => invitation);
}
