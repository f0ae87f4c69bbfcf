import { eq } from "drizzle-orm";
import { database } from "@/db/client";
import { workspaces } from "@/db/schema/workspaces";
import { config } from "@/lib/base/config";
import { AppError } from "@/lib/base/errors";
import { grant } from "./grant";
import { PERMISSIONS } from "./permissions";
import { type Member, OPERATOR } from "./scopes";
import { isSameToken } from "./tokens";

export function requireOperator(token: string | null): void {
  const expected = config().FINEPRINT_OPERATOR_TOKEN;
  if (!expected) throw new AppError("not_found", "This route is off, because FINEPRINT_OPERATOR_TOKEN is not set.");
  if (!token || !isSameToken(token, expected)) {
    throw new AppError("unauthorized", "Send the operator token in the header Authorization: Bearer TOKEN.");
  }
}

/** For the command line, whose user can read the database anyway. */
export async function operatorMember(slug: string): Promise<Member | null> {
  const [found] = await database().select().from(workspaces).where(eq(workspaces.slug, slug));
  return found
    ? grant<Member>({
        kind: "member",
        workspaceId: found.workspaceId,
        role: "owner",
        userId: null,
        actor: OPERATOR,
        permissions: PERMISSIONS,
      })
    : null;
}
