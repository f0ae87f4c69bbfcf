import { and, asc, eq } from "drizzle-orm";
import { database } from "@/db/client";
import { apiKeys } from "@/db/schema/global";
import { AppError } from "@/lib/base/errors";
import { isUuid, textSchema, validate } from "@/lib/base/validate";
import { grant } from "./grant";
import { type Member, requireRole } from "./scopes";
import { hashToken, newToken } from "./tokens";

export type ApiKey = { id: string; name: string; hint: string; createdAt: Date };

/** Returns the key. Only its hash is kept, so it can be shown this once. */
export async function createApiKey(member: Member, name: unknown): Promise<string> {
  requireRole(member, "owner");
  const key = newToken("fp");
  await database()
    .insert(apiKeys)
    .values({
      workspace: member.workspaceId,
      name: validate(textSchema(100), name),
      hash: hashToken(key),
      hint: key.slice(-4),
    });
  return key;
}

export async function listApiKeys(member: Member): Promise<ApiKey[]> {
  requireRole(member, "owner");
  return database()
    .select({ id: apiKeys.id, name: apiKeys.name, hint: apiKeys.hint, createdAt: apiKeys.createdAt })
    .from(apiKeys)
    .where(eq(apiKeys.workspace, member.workspaceId))
    .orderBy(asc(apiKeys.createdAt));
}

export async function revokeApiKey(member: Member, id: string): Promise<void> {
  requireRole(member, "owner");
  if (!isUuid(id)) throw new AppError("not_found", "There is no such API key.");
  await database()
    .delete(apiKeys)
    .where(and(eq(apiKeys.workspace, member.workspaceId), eq(apiKeys.id, id)));
}

export async function memberForKey(key: string | null): Promise<Member> {
  if (!key) throw new AppError("unauthorized", "Send an API key in the header Authorization: Bearer KEY.");
  const [found] = await database()
    .select()
    .from(apiKeys)
    .where(eq(apiKeys.hash, hashToken(key)));
  if (!found) throw new AppError("unauthorized", "The API key is unknown or has been revoked.");
  return grant<Member>({
    kind: "member",
    workspaceId: found.workspace,
    role: "editor",
    userId: null,
    actor: `API key “${found.name}”`,
  });
}
