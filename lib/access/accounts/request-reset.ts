import { lt, sql } from "drizzle-orm";
import { z } from "zod";
import { database } from "@/db/client";
import { passwordResets } from "@/db/schema/global";
import { refuseTooMany } from "@/lib/access/refuse-too-many";
import { hashToken, newToken } from "@/lib/access/tokens";
import { accountEmailSchema } from "@/lib/access/users";
import { AppError } from "@/lib/base/errors";
import { log } from "@/lib/base/log";
import { publicOrigin } from "@/lib/base/public-origin";
import { validate } from "@/lib/base/validate";
import { countUse } from "@/lib/platform/count-use";
import { canSendMail, sendMail } from "@/lib/platform/send-mail";
import { usersAt } from "./account";

type ResetLink = { email: string; link: string; expiresAt: Date };

const HOUR = 3600;
const addressSchema = z.object({ email: accountEmailSchema });

/** Earlier links stay good, or a stranger's request would spoil the one that the user is about to open. */
async function issueLink(email: string, seconds: number): Promise<ResetLink> {
  const token = newToken("reset");
  const expiresAt = new Date(Date.now() + seconds * 1000);
  await database().delete(passwordResets).where(lt(passwordResets.expiresAt, sql`now()`));
  await database()
    .insert(passwordResets)
    .values({ hash: hashToken(token), email, expiresAt });
  return { email, link: `${publicOrigin()}/reset-password?token=${token}`, expiresAt };
}

/** For the operator, who passes it on by hand. */
export async function issueResetLink(given: string): Promise<ResetLink> {
  const { email } = validate(addressSchema, { email: given });
  if (!(await usersAt(email)).length) throw new AppError("not_found", `No account has the address ${email}.`);
  return issueLink(email, 24 * HOUR);
}

/**
 * Does only what is the same for every address, and returns the rest. Run that after the reply has gone, so that neither
 * its time nor its faults tell whether there is an account.
 */
export async function requestReset(input: unknown, network: string): Promise<() => Promise<void>> {
  const { email } = validate(addressSchema, input);
  if (!canSendMail())
    throw new AppError("unavailable", "This server sends no mail. Ask its operator for a link to reset your password.");
  await refuseTooMany("requests to reset a password", network, { most: 10, seconds: HOUR });
  return () =>
    mailLink(email).catch((error: unknown) => log.error({ err: error }, "A link to reset a password was not sent"));
}

async function mailLink(email: string): Promise<void> {
  if (!(await usersAt(email)).length) return;
  if (await countUse(["reset mails", email], { most: 3, seconds: HOUR })) return;
  const { link } = await issueLink(email, HOUR);
  const paragraphs = [
    `Someone asked to reset the Fineprint password of ${email}. Choose a new one here:`,
    link,
    "The link works once, within an hour. If you did not ask for it, do nothing: your password stays as it is.",
  ];
  const text = `${paragraphs.join("\n\n")}\n`;
  await sendMail({ id: crypto.randomUUID(), to: email, subject: "Reset your Fineprint password", text });
}
