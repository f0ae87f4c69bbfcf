import { createUIMessageStream, type InferUIMessageChunk } from "ai";
import type { Reader } from "@/lib/access/scopes";
import type { AnswerEvent } from "@/lib/answers/answer";
import { answerQuestion } from "@/lib/answers/answer-question";
import type { AnswerModels } from "@/lib/answers/models";
import { isAppError } from "@/lib/base/errors";
import { log } from "@/lib/base/log";
import type { ChatMessage, ChatRequest } from "./chat-message";
import { openConversation } from "./open-conversation";
import { readHistory } from "./read-history";

type Chunk = InferUIMessageChunk<ChatMessage>;

/** Answers a message as the AI SDK's UI message stream. The answer is finished and saved even if nobody reads it. */
export async function sendMessage(
  reader: Reader,
  { conversationId, message }: Pick<ChatRequest, "conversationId" | "message">,
  models: AnswerModels,
): Promise<ReadableStream<Chunk>> {
  await openConversation(reader, conversationId);
  const query = { question: message, history: await readHistory(reader, conversationId) };
  const id = crypto.randomUUID();
  return createUIMessageStream<ChatMessage>({
    execute: async ({ writer }) => {
      writer.write({ type: "start", messageId: id });
      writer.write({ type: "start-step" });
      const send = (event: AnswerEvent): void => {
        for (const chunk of chunksOf(event)) writer.write(chunk);
      };
      await answerQuestion(reader, query, models, { id, conversationId, send });
    },
    onError: (error) => {
      log.error({ err: error }, "An answer failed");
      return isAppError(error) ? error.message : "The server failed to answer. Please try again.";
    },
  });
}

function chunksOf(event: AnswerEvent): Chunk[] {
  switch (event.type) {
    case "stage":
      return [{ type: "data-stage", data: { stage: event.stage }, transient: true }];
    case "citation":
      return [{ type: "data-citation", data: { ...event.citation, index: event.index } }];
    case "sentence":
      return [{ type: "data-sentence", data: event.sentence }];
    case "restart":
      return [{ type: "reset-step" }];
    case "done": {
      const { id, outcome, mode, replies, text } = event.answer;
      return [
        { type: "data-outcome", data: { outcome, mode, replies } },
        { type: "text-start", id },
        { type: "text-delta", id, delta: text },
        { type: "text-end", id },
        { type: "finish-step" },
        { type: "finish", finishReason: "stop" },
      ];
    }
  }
}
