import { inWorkspace } from "@/db/workspace-transaction";
import type { Reader } from "@/lib/access/scopes";
import { type PastAnswer, readAnswers } from "@/lib/answers/read-answers";
import { plainText } from "@/lib/answers/transcript";
import type { ChatMessage, Conversation } from "./chat-message";
import { requireConversation } from "./open-conversation";

const MOST_ANSWERS = 200;

/** A conversation's messages, with the parts that were streamed. */
export async function getConversation(reader: Reader, id: string): Promise<Conversation> {
  await inWorkspace(reader, (tx) => requireConversation(tx, reader, id));
  const answers = await readAnswers(reader, id, MOST_ANSWERS);
  const messages = answers.flatMap((answer): ChatMessage[] => [
    { id: `${answer.id}-question`, role: "user", parts: [{ type: "text", text: answer.question }] },
    { id: answer.id, role: "assistant", parts: partsOf(answer) },
  ]);
  return { id, messages };
}

function partsOf({ sentences, citations, outcome, mode, replies }: PastAnswer): ChatMessage["parts"] {
  const parts: ChatMessage["parts"] = [{ type: "step-start" }];
  const unsent = new Map(citations);
  for (const sentence of sentences) {
    for (const index of sentence.citations) {
      const citation = unsent.get(index);
      if (citation) parts.push({ type: "data-citation", data: { ...citation, index } });
      unsent.delete(index);
    }
    parts.push({ type: "data-sentence", data: sentence });
  }
  parts.push({ type: "data-outcome", data: { outcome, mode, replies } });
  return [...parts, { type: "text", text: plainText(sentences), state: "done" }];
}
