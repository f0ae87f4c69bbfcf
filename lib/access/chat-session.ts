import { jwtVerify, SignJWT } from "jose";
import { z } from "zod";
import { AppError } from "@/lib/base/errors";
import { secretFor } from "@/lib/base/secret";
import { workspaceBySlug } from "./find-workspace";
import { grant } from "./grant";
import { verifyIdentity } from "./identity-token";
import { todayIn } from "./reader";
import type { Reader } from "./scopes";

const VISITOR_SECONDS = 30 * 24 * 3600;
const CUSTOMER_SECONDS = 12 * 3600;

const claimsSchema = z.object({
  slug: z.string(),
  workspaceId: z.uuid(),
  subject: z.string(),
  customerId: z.string().nullable(),
  groups: z.array(z.string()),
  asOf: z.string().nullable(),
});

export type ChatSession = {
  /** Sent as a bearer token. It is no cookie, so it works in a frame where third-party cookies are blocked. */
  token: string;
  /** Seconds since 1970. */
  expiresAt: number;
  customer: { id: string; name: string | null } | null;
};

/** A new visitor's session, or a customer's in exchange for the identity token that the business signed. */
export async function startChatSession(slug: string, identityToken?: string): Promise<ChatSession> {
  const workspace = await workspaceBySlug(slug);
  const identity = identityToken === undefined ? null : await verifyIdentity(workspace, identityToken);
  const claims: z.infer<typeof claimsSchema> = {
    slug,
    workspaceId: workspace.workspaceId,
    // Everyone who tries the sample is the same two customers, so there each session keeps its own conversations.
    subject: identity && !workspace.sample ? `customer:${identity.sub}` : `visitor:${crypto.randomUUID()}`,
    customerId: identity?.sub ?? null,
    groups: identity?.groups ?? [],
    asOf: identity?.asOf ?? null,
  };
  const expiresAt = Math.floor(Date.now() / 1000) + (identity ? CUSTOMER_SECONDS : VISITOR_SECONDS);
  const token = await new SignJWT(claims)
    .setProtectedHeader({ alg: "HS256" })
    .setExpirationTime(expiresAt)
    .sign(secretFor("chat-session"));
  return { token, expiresAt, customer: identity && { id: identity.sub, name: identity.name ?? null } };
}

/** `wishes` come from the browser: a customer may name a past day, never a future one, and never override a signed one. */
export async function readerForSession(
  token: string | null,
  wishes: { asOf?: string; product?: string } = {},
): Promise<Reader> {
  const ended = new AppError("unauthorized", "The chat session is missing or has ended. Reload the page.");
  const verified = await jwtVerify(token ?? "", secretFor("chat-session"), { algorithms: ["HS256"] }).catch(() => null);
  if (!verified) throw ended;
  const { slug, asOf, ...claims } = claimsSchema.parse(verified.payload);
  const workspace = await workspaceBySlug(slug);
  if (workspace.workspaceId !== claims.workspaceId) throw ended;
  const today = todayIn(workspace.timeZone);
  if (!asOf && wishes.asOf && wishes.asOf > today)
    throw new AppError("invalid_request", "The day must not be in the future.");
  const day = asOf ?? wishes.asOf ?? today;
  return grant<Reader>({ kind: "reader", ...claims, staff: false, today, day, product: wishes.product ?? null });
}
