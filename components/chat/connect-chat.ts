import { Chat } from "@ai-sdk/react";
import { DefaultChatTransport } from "ai";
import type { Stage } from "@/lib/answers/answer";
import type { ChatMessage, ChatRequest } from "@/lib/conversations/chat-message";
import type { OpenChat } from "./open-chat";
import { textOf } from "./read-answer";
import { request } from "./request";

/** Only the new question is sent. The server holds the history, and knows the reader from the session. */
export function connectChat(
  { session, conversationId, messages }: OpenChat,
  onStage: (stage: Stage) => void,
): Chat<ChatMessage> {
  return new Chat<ChatMessage>({
    id: conversationId,
    messages,
    transport: new DefaultChatTransport({
      api: "/api/chat",
      fetch: request,
      headers: { authorization: `Bearer ${session.token}` },
      prepareSendMessagesRequest: (sent) => {
        const body: ChatRequest = { conversationId, message: textOf(sent.messages.at(-1)) };
        return { body };
      },
    }),
    onData: (part) => {
      if (part.type === "data-stage") onStage(part.data.stage);
    },
  });
}
