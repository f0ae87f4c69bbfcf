import { asc, eq } from "drizzle-orm";
import { z } from "zod";
import { database } from "@/db/client";
import { users } from "@/db/schema/global";
import { members, workspaces } from "@/db/schema/workspaces";
import { AppError } from "@/lib/base/errors";
import { grant } from "./grant";
import { isPassword } from "./passwords";
import { PERMISSIONS } from "./permissions";
import type { Member, Role } from "./scopes";

export const emailSchema = z.string().trim().toLowerCase().pipe(z.email("must be an email address").max(254));

const credentialsSchema = z.object({ email: emailSchema, password: z.string().max(1000) });

export type Membership = { workspaceId: string; slug: string; name: string; role: Role; email: string };

/** Returns the user's id, or null when the address or the password is wrong. */
export async function verifyCredentials(credentials: unknown): Promise<string | null> {
  const given = credentialsSchema.safeParse(credentials);
  if (!given.success) return null;
  const [user] = await database().select().from(users).where(eq(users.email, given.data.email));
  return (await isPassword(given.data.password, user?.passwordHash)) && user ? user.id : null;
}

/** The user's own workspaces first, then the sample. */
export function listMemberships(userId: string): Promise<Membership[]> {
  const { workspaceId, slug, name } = workspaces;
  return database()
    .select({ workspaceId, slug, name, role: members.role, email: users.email })
    .from(members)
    .innerJoin(workspaces, eq(workspaces.workspaceId, members.workspaceId))
    .innerJoin(users, eq(users.id, members.userId))
    .where(eq(members.userId, userId))
    .orderBy(asc(workspaces.sample), asc(members.createdAt));
}

/** A session holds only the user's id. Membership is read here on each request, so a removal takes effect at once. */
export async function memberForUser(userId: string | undefined, slug: string): Promise<Member> {
  if (!userId) throw new AppError("unauthorized", "Sign in first.");
  const found = (await listMemberships(userId)).find((membership) => membership.slug === slug);
  if (!found) throw new AppError("not_found", "There is no such workspace, or you are not a member of it.");
  return grant<Member>({
    kind: "member",
    workspaceId: found.workspaceId,
    role: found.role,
    userId,
    actor: found.email,
    permissions: PERMISSIONS,
  });
}
