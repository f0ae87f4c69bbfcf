import { notFound, redirect } from "next/navigation";
import NextAuth from "next-auth";
import { cache } from "react";
import type { Member } from "@/lib/access/scopes";
import { memberForUser } from "@/lib/access/users";
import { hasCode } from "@/lib/base/errors";
import { authSettings, liveUserId } from "./sign-in/auth-settings";

const nextAuth = NextAuth(authSettings);

export const { handlers, signIn, signOut } = nextAuth;

export const currentUserId = cache(async (): Promise<string | undefined> => liveUserId((await nextAuth.auth())?.user));

/** For pages outside a workspace. */
export async function requireUserId(): Promise<string> {
  return (await currentUserId()) ?? redirect("/sign-in");
}

/** For pages. It leads to the sign-in page when nobody is signed in, and to "not found" for another's workspace. */
export const requireMember = cache(async (slug: string): Promise<Member> => {
  return memberForUser(await requireUserId(), slug).catch((error: unknown) => {
    if (hasCode(error, "not_found")) notFound();
    throw error;
  });
});
