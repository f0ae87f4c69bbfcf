import { eq } from "drizzle-orm";
import { conversations } from "@/db/schema/answers";
import { inWorkspace } from "@/db/workspace-transaction";
import { recordChange } from "@/lib/access/record-change";
import { type Member, requireRole } from "@/lib/access/scopes";
import { lockHandoff } from "@/lib/conversations/handoffs/handoff";
import { refuseHeldConversations } from "@/lib/workspaces/holds/refuse-held";
import { removeConversations } from "./remove-conversations";

/** Erases a hand-off with its conversation. A visitor has no customer id to be erased by, so all of theirs go with it. */
export async function eraseHandoff(member: Member, id: string): Promise<void> {
  requireRole(member, "editor");
  const { conversationId, reader } = await inWorkspace(member, (tx) => lockHandoff(tx, id));
  const { subject } = reader;
  const [erased, whose] = subject?.startsWith("visitor:")
    ? [eq(conversations.subject, subject), "A conversation of this visitor"]
    : [eq(conversations.id, conversationId), "This conversation"];
  // In a transaction of its own, because a conversation is locked before its hand-offs everywhere else.
  await inWorkspace(member, async (tx) => {
    await refuseHeldConversations(tx, erased, whose);
    if (await removeConversations(tx, erased))
      await recordChange(tx, member, { area: "privacy", action: "Erased a hand-off" });
  });
}
