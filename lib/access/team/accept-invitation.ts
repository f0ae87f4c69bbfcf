import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { database } from "@/db/client";
import { users } from "@/db/schema/global";
import { invitations } from "@/db/schema/invitations";
import { members } from "@/db/schema/workspaces";
import type { Transaction } from "@/db/workspace-transaction";
import { requireUser, type SignedIn, usersAt } from "@/lib/access/accounts/account";
import { type Sender, tryPassword } from "@/lib/access/accounts/try-password";
import { hashPassword, passwordSchema } from "@/lib/access/passwords";
import { recordChange } from "@/lib/access/record-change";
import { takeLock } from "@/lib/access/take-lock";
import { memberOf } from "@/lib/access/users";
import { AppError } from "@/lib/base/errors";
import { validate } from "@/lib/base/validate";
import { findInvitation, listOwnInvitations, type OpenInvitation } from "./find-invitation";

const acceptSchema = z.object({ token: z.string(), password: z.string().max(1000), isNew: z.boolean() });

const spent = (): AppError =>
  new AppError("not_found", "This invitation has been used, revoked or has expired. Ask an owner for a new one.");
const taken = (): AppError =>
  new AppError("conflict", "This address has an account already. Join with that account's password.");

/** For someone who is signed in at the invited address. Returns the workspace's slug. */
export async function acceptAsUser(
  userId: string | undefined,
  by: { token: string } | { id: string },
): Promise<string> {
  const user = await requireUser(userId);
  const invitation =
    "token" in by ? await findInvitation(by.token) : (await listOwnInvitations(userId)).find(({ id }) => id === by.id);
  if (!invitation) throw spent();
  await database().transaction((tx) => join(tx, invitation, user.id));
  return invitation.slug;
}

/**
 * For someone who is not. The inviter holds a link too, so a link never changes an account that exists, and an account
 * made with the inviter's link does not keep the address from its owner.
 */
export async function acceptWithPassword(input: unknown, sender: Sender): Promise<{ slug: string; user: SignedIn }> {
  const { token, password, isNew } = validate(acceptSchema, input);
  const invitation = await findInvitation(token);
  if (!invitation) throw spent();
  const { email, slug, account, isFromMail } = invitation;
  // Also for a new account: two with one address and one password could not be told apart.
  const existing = account === "none" ? null : await tryPassword({ email, password }, sender);
  if (existing) {
    await database().transaction((tx) => join(tx, invitation, existing.id));
    return { slug, user: existing };
  }
  if (!isNew) throw new AppError("unauthorized", "The password is wrong.");
  validate(z.object({ password: passwordSchema }), { password });
  const user = { id: crypto.randomUUID(), sessionVersion: 0 };
  const passwordHash = await hashPassword(password, email);
  await database().transaction(async (tx) => {
    await takeLock(tx, "address", email);
    if ((await usersAt(email, tx)).some(({ confirmed }) => confirmed)) throw taken();
    await tx.insert(users).values({ ...user, email, passwordHash, confirmed: isFromMail });
    await join(tx, invitation, user.id);
  });
  return { slug, user };
}

async function join(tx: Transaction, invitation: OpenInvitation, userId: string): Promise<void> {
  const { id, workspaceId, email, role } = invitation;
  await takeLock(tx, "address", email);
  if (!(await usersAt(email, tx)).some((user) => user.id === userId))
    throw new AppError("forbidden", `This invitation is for ${email}, and you are signed in with another address.`);
  await takeLock(tx, "team", workspaceId);
  const isIt = and(eq(invitations.workspaceId, workspaceId), eq(invitations.id, id));
  if (!(await tx.delete(invitations).where(isIt).returning()).length) throw spent();
  await tx.insert(members).values({ workspaceId, userId, role });
  const joined = { area: "team", action: "Joined the workspace", detail: `role: ${role}` } as const;
  await recordChange(tx, memberOf(userId, invitation), joined);
}
