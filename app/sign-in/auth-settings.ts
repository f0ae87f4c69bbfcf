import { decodeJwt } from "jose";
import { CredentialsSignin, type NextAuthConfig } from "next-auth";
import Credentials from "next-auth/providers/credentials";
import { z } from "zod";
import { isStillSignedIn, type SignedIn } from "@/lib/access/accounts/account";
import {
  enterByProvider,
  type IdentityProvider,
  identityProvider,
  isExpected,
  verifiedAddress,
} from "@/lib/access/accounts/identity-provider";
import { tryPassword } from "@/lib/access/accounts/try-password";
import { hasCode } from "@/lib/base/errors";
import { log } from "@/lib/base/log";
import { secretFor } from "@/lib/base/secret";
import { senderOf } from "./sender";

type Provider = NextAuthConfig["providers"][number];

const SESSION_SECONDS = 14 * 24 * 60 * 60;

/** A session without a number began before the user's first change of password. */
const signedInSchema = z.object({ id: z.guid(), sessionVersion: z.int().default(0) });

class TooManyTries extends CredentialsSignin {
  override code = "rate_limited";
}

const passwordProvider = (): Provider =>
  Credentials({
    credentials: { email: {}, password: {} },
    authorize: (credentials, { headers }) =>
      tryPassword(credentials, senderOf(headers)).catch((error: unknown) => {
        throw hasCode(error, "rate_limited") ? new TooManyTries() : error;
      }),
  });

const oidcProvider = (provider: IdentityProvider): Provider => ({
  ...provider,
  id: "oidc",
  type: "oidc",
  checks: ["pkce", "state", "nonce"],
  client: { token_endpoint_auth_method: provider.clientSecret ? "client_secret_basic" : "none" },
  authorization: { params: { scope: "openid email" } },
  // Some providers put the address's claims in the user info, and others in the ID token, which is checked either way.
  idToken: false,
  profile: (info, { id_token }) => ({
    email: verifiedAddress("email_verified" in info ? info : decodeJwt(id_token ?? "")),
  }),
});

/** Whom a session or a token names, unless their password has changed since. */
export async function liveUserId(claims: unknown): Promise<string | undefined> {
  const user = signedInSchema.safeParse(claims).data;
  return user && (await isStillSignedIn(user)) ? user.id : undefined;
}

/** A function, so that the secret is read on a request and a build needs none. `request` is given under /api/auth. */
export function authSettings(request?: Request): NextAuthConfig {
  const provider = identityProvider();
  return {
    secret: Buffer.from(secretFor("member-session")).toString("base64url"),
    trustHost: true,
    session: { strategy: "jwt", maxAge: SESSION_SECONDS },
    pages: { signIn: "/sign-in", error: "/sign-in" },
    providers: [passwordProvider(), ...(provider ? [oidcProvider(provider)] : [])],
    callbacks: {
      async signIn({ account, user: { email } }) {
        if (account?.type === "credentials") return true;
        if (!email) return "/sign-in?error=unverified";
        return (await isExpected(email)) || "/sign-in?error=uninvited";
      },
      async jwt({ token, account, user }) {
        if (account) {
          const email = account.type === "oidc" && user.email;
          const entered: SignedIn = email ? await enterByProvider(email) : signedInSchema.parse(user);
          return { sub: entered.id, sessionVersion: entered.sessionVersion };
        }
        // Pages check for themselves, since a fault of the database in here would look like being signed out.
        return !request || (await liveUserId({ ...token, id: token.sub })) ? token : null;
      },
      session: ({ session, token }) => ({
        expires: session.expires,
        user: { id: token.sub, sessionVersion: token.sessionVersion },
      }),
    },
    logger: {
      error: (error) => {
        // A wrong password, or a cookie from another installation on this host, is no fault of the server's.
        const step = "type" in error ? error.type : undefined;
        const expected = step === "CredentialsSignin" || step === "JWTSessionError";
        log[expected ? "debug" : "error"]({ err: error, step }, "Signing in failed.");
      },
    },
  };
}
