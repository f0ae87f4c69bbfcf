import { inWorkspace } from "@/db/workspace-transaction";
import type { Reader } from "@/lib/access/scopes";
import { type ChatMessage, type Conversation, questionMessage } from "./chat-message";
import { asHandoff, latestHandoff } from "./handoffs/handoff";
import { partsOf } from "./parts-of";
import { type Exchange, readExchanges } from "./read-exchanges";

/** A conversation's messages, with the parts that were streamed. */
export async function getConversation(reader: Reader, id: string): Promise<Conversation> {
  const exchanges = await readExchanges(reader, id);
  const handoff = await inWorkspace(reader, (tx) => latestHandoff(tx, id));
  const last = exchanges.at(-1);
  const waiting = last && !hasReply(last) ? last : undefined;
  return {
    id,
    messages: exchanges.filter((exchange) => exchange !== waiting).flatMap(messagesOf),
    unanswered: waiting && {
      state: waiting.isBeingMade ? "being_made" : "failed",
      request: { ...waiting.request, conversationId: id, questionId: waiting.id },
    },
    feedback: Object.fromEntries(exchanges.flatMap((each) => (each.feedback ? [[each.id, each.feedback]] : []))),
    handoff: handoff && asHandoff(handoff),
  };
}

const hasReply = ({ answer, isStopped }: Exchange): boolean => answer !== null || isStopped;

function messagesOf(exchange: Exchange): ChatMessage[] {
  const { id, request } = exchange;
  const question = questionMessage({ questionId: id, message: request.message });
  return hasReply(exchange) ? [question, { id, role: "assistant", parts: partsOf(exchange) }] : [question];
}
