import { and, eq, gt, sql } from "drizzle-orm";
import { z } from "zod";
import { database } from "@/db/client";
import { passwordResets } from "@/db/schema/global";
import { hashPassword, passwordSchema } from "@/lib/access/passwords";
import { takeLock } from "@/lib/access/take-lock";
import { hashToken } from "@/lib/access/tokens";
import { AppError } from "@/lib/base/errors";
import { validate } from "@/lib/base/validate";
import type { SignedIn } from "./account";
import { claimAddress } from "./claim-address";
import { storePassword } from "./store-password";

const resetSchema = z.object({ token: z.string(), password: passwordSchema });

const spent = (): AppError => new AppError("forbidden", "This link has been used or has expired. Ask for a new one.");

/** The address that a link resets, while it works. */
export async function addressOfReset(token: string): Promise<string | undefined> {
  const [reset] = await database()
    .select()
    .from(passwordResets)
    .where(and(eq(passwordResets.hash, hashToken(token)), gt(passwordResets.expiresAt, sql`now()`)));
  return reset?.email;
}

/** Spends every link of the address. */
export async function resetPassword(input: unknown): Promise<SignedIn> {
  const { token, password } = validate(resetSchema, input);
  const email = await addressOfReset(token);
  if (!email) throw spent();
  const passwordHash = await hashPassword(password, email);
  return database().transaction(async (tx) => {
    await takeLock(tx, "address", email);
    const links = await tx.delete(passwordResets).where(eq(passwordResets.email, email)).returning();
    if (!links.some(({ hash }) => hash === hashToken(token))) throw spent();
    return storePassword(tx, await claimAddress(tx, email), { passwordHash, action: "Reset their password" });
  });
}
