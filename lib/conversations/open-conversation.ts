import { and, eq, sql } from "drizzle-orm";
import { conversations } from "@/db/schema/answers";
import { inWorkspace, type Transaction } from "@/db/workspace-transaction";
import { isMemberAsking } from "@/lib/access/member-chat";
import type { Reader } from "@/lib/access/scopes";
import { AppError } from "@/lib/base/errors";
import { isUuid } from "@/lib/base/validate";

/** Makes the conversation on its first message. */
export async function openConversation(reader: Reader, id: string): Promise<void> {
  const { subject } = reader;
  const askedAsCustomer = isMemberAsking(reader) ? reader.customerId : null;
  await inWorkspace(reader, async (tx) => {
    if (subject && isUuid(id))
      await tx.insert(conversations).values({ id, subject, askedAsCustomer }).onConflictDoNothing();
    await requireConversation(tx, reader, id);
  });
}

/** Somebody else's conversation is as unknown as one that does not exist. */
export async function requireConversation(tx: Transaction, reader: Reader, id: string): Promise<void> {
  const isTheirs = and(eq(conversations.id, id), sql`${conversations.subject} = ${reader.subject}::text`);
  const found = isUuid(id) ? await tx.select().from(conversations).where(isTheirs) : [];
  if (!found.length) throw new AppError("not_found", "There is no such conversation.");
}
