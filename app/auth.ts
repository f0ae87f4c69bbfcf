import { notFound, redirect } from "next/navigation";
import NextAuth from "next-auth";
import Credentials from "next-auth/providers/credentials";
import { cache } from "react";
import type { Member } from "@/lib/access/scopes";
import { memberForUser, verifyCredentials } from "@/lib/access/users";
import { isAppError } from "@/lib/base/errors";
import { log } from "@/lib/base/log";
import { secretFor } from "@/lib/base/secret";

const SESSION_SECONDS = 14 * 24 * 60 * 60;

/** The settings are a function, so that the secret is read on a request and a build needs none. */
const nextAuth = NextAuth(() => ({
  secret: Buffer.from(secretFor("member-session")).toString("base64url"),
  trustHost: true,
  session: { strategy: "jwt", maxAge: SESSION_SECONDS },
  pages: { signIn: "/sign-in", error: "/sign-in" },
  providers: [
    Credentials({
      credentials: { email: {}, password: {} },
      authorize: async (credentials) => {
        const id = await verifyCredentials(credentials);
        return id ? { id } : null;
      },
    }),
  ],
  callbacks: {
    jwt: ({ token }) => ({ sub: token.sub }),
    session: ({ session, token }) => ({ expires: session.expires, user: { id: token.sub } }),
  },
  logger: {
    error: (error) => {
      // A wrong password, or a cookie from another installation on this host, is no fault of the server's.
      const expected = "type" in error && (error.type === "CredentialsSignin" || error.type === "JWTSessionError");
      log[expected ? "debug" : "error"]({ err: error }, "Signing in failed.");
    },
  },
}));

export const { handlers, signIn, signOut } = nextAuth;

export const currentUserId = cache(async (): Promise<string | undefined> => (await nextAuth.auth())?.user?.id);

/** For pages. It leads to the sign-in page when nobody is signed in, and to "not found" for another's workspace. */
export const requireMember = cache(async (slug: string): Promise<Member> => {
  const userId = await currentUserId();
  if (!userId) redirect("/sign-in");
  return memberForUser(userId, slug).catch((error: unknown) => {
    if (isAppError(error) && error.code === "not_found") notFound();
    throw error;
  });
});
