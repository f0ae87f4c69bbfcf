import { eq } from "drizzle-orm";
import { z } from "zod";
import { database } from "@/db/client";
import { passwordResets } from "@/db/schema/global";
import { hashPassword, passwordSchema } from "@/lib/access/passwords";
import { takeLock } from "@/lib/access/take-lock";
import { AppError } from "@/lib/base/errors";
import { validate } from "@/lib/base/validate";
import { requireUser, type SignedIn, usersAt } from "./account";
import { storePassword } from "./store-password";
import { tryOwnPassword } from "./try-password";

const changeSchema = z.object({ current: z.string().max(1000), password: passwordSchema });

export async function changePassword(userId: string | undefined, input: unknown): Promise<SignedIn> {
  const user = await requireUser(userId);
  const { current, password } = validate(changeSchema, input);
  if (!(await tryOwnPassword(user, current))) throw new AppError("forbidden", "The current password is wrong.");
  const passwordHash = await hashPassword(password, user.email);
  return database().transaction(async (tx) => {
    await takeLock(tx, "address", user.email);
    // Beside other accounts of the address, an unconfirmed one must not be able to cancel their reset.
    if (user.confirmed || (await usersAt(user.email, tx)).length === 1)
      await tx.delete(passwordResets).where(eq(passwordResets.email, user.email));
    return storePassword(tx, user, { passwordHash, action: "Changed their password" });
  });
}
