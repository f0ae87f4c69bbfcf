import { eq } from "drizzle-orm";
import { conversations } from "@/db/schema/answers";
import { inWorkspace } from "@/db/workspace-transaction";
import { type Member, requireRole } from "@/lib/access/scopes";
import { lockHandoff } from "@/lib/conversations/handoffs/handoff";

/** Erases a hand-off with its whole conversation. It is how a visitor is erased, who has no customer id to go by. */
export async function eraseHandoff(member: Member, id: string): Promise<void> {
  requireRole(member, "editor");
  const { conversationId } = await inWorkspace(member, (tx) => lockHandoff(tx, id));
  // In a transaction of its own, because a conversation is locked before its hand-offs everywhere else.
  await inWorkspace(member, (tx) => tx.delete(conversations).where(eq(conversations.id, conversationId)));
}
