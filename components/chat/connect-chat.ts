import { Chat } from "@ai-sdk/react";
import { DefaultChatTransport } from "ai";
import type { Stage } from "@/lib/answers/answer";
import { type ChatMessage, type Conversation, questionMessage } from "@/lib/conversations/chat-message";
import { request } from "./request";

/** Only the new question is sent. The server holds the history, and knows the reader from the session. */
export function connectChat(
  { id, messages, unanswered }: Conversation,
  onStage: (stage: Stage) => void,
): Chat<ChatMessage> {
  return new Chat<ChatMessage>({
    id,
    messages: unanswered ? [...messages, questionMessage(unanswered.request)] : messages,
    transport: new DefaultChatTransport({
      api: "/api/chat",
      fetch: request,
      prepareSendMessagesRequest: ({ body = {} }) => ({ body }),
    }),
    onData: (part) => {
      if (part.type === "data-stage") onStage(part.data.stage);
    },
  });
}
