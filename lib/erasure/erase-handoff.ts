import { eq } from "drizzle-orm";
import { conversations } from "@/db/schema/answers";
import { inWorkspace } from "@/db/workspace-transaction";
import { type Member, requireRole } from "@/lib/access/scopes";
import { lockHandoff } from "@/lib/conversations/handoffs/handoff";

/** Erases a hand-off with its conversation. A visitor has no customer id to be erased by, so all of theirs go with it. */
export async function eraseHandoff(member: Member, id: string): Promise<void> {
  requireRole(member, "editor");
  const { conversationId, reader } = await inWorkspace(member, (tx) => lockHandoff(tx, id));
  const { subject } = reader;
  const erased = subject?.startsWith("visitor:")
    ? eq(conversations.subject, subject)
    : eq(conversations.id, conversationId);
  // In a transaction of its own, because a conversation is locked before its hand-offs everywhere else.
  await inWorkspace(member, (tx) => tx.delete(conversations).where(erased));
}
