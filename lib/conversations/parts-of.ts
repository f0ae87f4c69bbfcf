import { plainText } from "@/lib/answers/record/transcript";
import type { ChatMessage } from "./chat-message";
import type { Exchange } from "./read-exchanges";

type Parts = ChatMessage["parts"];

/** The parts of an exchange's answer, just as they were streamed. */
export function partsOf({ answer, notices, instead, isStopped }: Exchange): Parts {
  const noticeParts = (areCited: boolean): Parts =>
    notices.flatMap(({ cited = false, ...data }) => (cited === areCited ? [{ type: "data-notice", data }] : []));
  const parts: Parts = [...noticeParts(false), { type: "step-start" }];
  const sentences = answer?.sentences ?? [];
  const unsent = new Map(answer?.citations);
  for (const sentence of sentences) {
    for (const index of sentence.citations) {
      const citation = unsent.get(index);
      if (citation) parts.push({ type: "data-citation", data: { ...citation, index } });
      unsent.delete(index);
    }
    parts.push({ type: "data-sentence", data: sentence });
  }
  parts.push(...noticeParts(true));
  if (answer && !isStopped) {
    const { intent, outcome, mode, replies } = answer;
    parts.push({ type: "data-outcome", data: { intent, outcome, mode, replies, ...(instead && { instead }) } });
  } else {
    parts.push({ type: "data-stopped", data: { sentences: sentences.length } });
  }
  return [...parts, { type: "text", text: plainText(sentences), state: "done" }];
}
