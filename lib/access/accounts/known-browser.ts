import { createHmac } from "node:crypto";
import { isSameToken } from "@/lib/access/tokens";
import { secretFor } from "@/lib/base/secret";
import type { SignedIn } from "./account";

/** A browser keeps this once it has signed in. It opens nothing; it only earns tries that no stranger can use up. */
export function browserMark({ id, sessionVersion }: SignedIn): string {
  return createHmac("sha256", secretFor("member-session"))
    .update(`browser:${id}:${sessionVersion}`)
    .digest("base64url");
}

export function isKnownBrowser(user: SignedIn, mark: string | undefined): boolean {
  return isSameToken(mark ?? "", browserMark(user));
}
