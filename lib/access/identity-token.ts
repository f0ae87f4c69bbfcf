import { errors, jwtVerify, SignJWT } from "jose";
import { z } from "zod";
import { AppError } from "@/lib/base/errors";
import { daySchema, nameSchema, validate } from "@/lib/base/validate";
import { type WorkspaceRow, workspaceById, workspaceBySlug } from "./find-workspace";
import { groupsSchema } from "./reader";
import { type Member, requireRole } from "./scopes";
import { unsealSecret } from "./stored-secret";

const identitySchema = z.object({
  sub: nameSchema,
  exp: z.number(),
  groups: groupsSchema.optional(),
  asOf: daySchema.optional(),
  name: z.string().max(200).optional(),
});

export type Identity = z.infer<typeof identitySchema>;

async function identityKey(workspace: WorkspaceRow): Promise<Uint8Array> {
  return new TextEncoder().encode(await unsealSecret(workspace.identitySecret));
}

/** Checks the JWT by which a business vouches for its customer. */
export async function verifyIdentity(workspace: WorkspaceRow, token: string): Promise<Identity> {
  const { payload } = await jwtVerify(token, await identityKey(workspace), {
    algorithms: ["HS256"],
    clockTolerance: 30,
  }).catch((cause: unknown) => {
    const fault =
      cause instanceof errors.JWTExpired ? "has expired" : "is not an HS256 JWT signed with this workspace's secret";
    throw new AppError("unauthorized", `The identity token ${fault}.`, { cause });
  });
  return validate(z.object({ token: identitySchema }), { token: payload }).token;
}

/** An ordinary identity token, which anyone may have for the sample workspace and nobody for another. */
export async function mintSampleIdentity(slug: string, customer: { id: string; name: string }): Promise<string> {
  const workspace = await workspaceBySlug(slug);
  if (!workspace.sample) throw new AppError("forbidden", "Only the sample workspace hands out identities.");
  return new SignJWT({ name: customer.name })
    .setProtectedHeader({ alg: "HS256" })
    .setSubject(customer.id)
    .setExpirationTime("1d")
    .sign(await identityKey(workspace));
}

export async function revealIdentitySecret(member: Member): Promise<string> {
  requireRole(member, "owner");
  return unsealSecret((await workspaceById(member.workspaceId)).identitySecret);
}
