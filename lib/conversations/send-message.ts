import { createUIMessageStream, type InferUIMessageChunk, isDataUIPart } from "ai";
import type { Reader } from "@/lib/access/scopes";
import type { AnswerEvent } from "@/lib/answers/answer";
import { AppError } from "@/lib/base/errors";
import { explainFailure } from "@/lib/base/explain-failure";
import { keepPlace } from "@/lib/platform/serving/admit";
import type { AssistantSettings } from "@/lib/workspaces/assistant-settings";
import type { ChatMessage, ProductNotice } from "./chat-message";
import { holdTurn } from "./hold-turn";
import { openConversation } from "./open-conversation";
import { partsOf } from "./parts-of";
import { readExchanges } from "./read-exchanges";
import { readHistory } from "./read-history";
import { answerByRules } from "./rules/answer-by-rules";
import { claimTurn, noteOnTurn, type Question, waitForTurn } from "./turns";

type Chunk = InferUIMessageChunk<ChatMessage>;
type Write = (...chunks: Chunk[]) => void;

/**
 * Answers a message as the AI SDK's UI message stream. The answer is finished and saved even if nobody reads it:
 * `left` ends only the wait for an answer that another request is making.
 */
export async function sendMessage(
  reader: Reader,
  question: Question,
  settings: AssistantSettings,
  left: AbortSignal,
): Promise<ReadableStream<Chunk>> {
  await openConversation(reader, question.conversationId);
  let state = await claimTurn(reader, question);
  return createUIMessageStream<ChatMessage>({
    execute: async ({ writer }) => {
      const write: Write = (...chunks) => {
        for (const chunk of chunks) writer.write(chunk);
      };
      write({ type: "start", messageId: question.questionId });
      while (state === "being_made") {
        write({ type: "data-stage", data: { stage: "reading" }, transient: true });
        await waitForTurn(reader, question.questionId, left);
        if (left.aborted) return;
        state = await claimTurn(reader, question);
      }
      const ending =
        state === "wanted"
          ? await keepPlace(() =>
              holdTurn(reader, question.questionId, () => answer(reader, question, settings, write)),
            )
          : await repeat(reader, question);
      write(...ending, { type: "finish-step" }, { type: "finish", finishReason: "stop" });
    },
    onError: (error) => explainFailure(error, "An answer failed").message,
  });
}

/** Writes the answer as it comes, and gives the chunks that end it. */
async function answer(reader: Reader, question: Question, settings: AssistantSettings, write: Write): Promise<Chunk[]> {
  const { questionId: id, conversationId, message, language } = question;
  const query = { question: message, history: await readHistory(reader, conversationId) };
  let early: ProductNotice[] = [];
  const { intent, outcome, mode, replies, text, instead, notices } = await answerByRules(reader, query, settings, {
    id,
    conversationId,
    language,
    send: (event) => write(chunkOf(event)),
    async onNotices(notices) {
      early = notices;
      await noteOnTurn(reader, id, notices);
      write(...early.map(noticeChunk), { type: "start-step" });
    },
  });
  const cited = notices.slice(early.length);
  if (cited.length)
    await noteOnTurn(reader, id, [...early, ...cited.map((notice) => ({ ...notice, cited: true as const }))]);
  const data = { intent, outcome, mode, replies, ...(instead && { instead }) };
  return [...cited.map(noticeChunk), { type: "data-outcome", data }, ...textChunks(id, text)];
}

async function repeat(reader: Reader, { conversationId, questionId }: Question): Promise<Chunk[]> {
  const exchange = (await readExchanges(reader, conversationId)).find(({ id }) => id === questionId);
  if (!exchange) throw new AppError("not_found", "This answer is too old to be shown again.");
  return partsOf(exchange).flatMap((part): Chunk[] => {
    if (part.type === "step-start") return [{ type: "start-step" }];
    return part.type === "text" ? textChunks(questionId, part.text) : isDataUIPart(part) ? [part] : [];
  });
}

const noticeChunk = (data: ProductNotice): Chunk => ({ type: "data-notice", data });

function textChunks(id: string, delta: string): Chunk[] {
  return [
    { type: "text-start", id },
    { type: "text-delta", id, delta },
    { type: "text-end", id },
  ];
}

function chunkOf(event: AnswerEvent): Chunk {
  switch (event.type) {
    case "stage":
      return { type: "data-stage", data: { stage: event.stage }, transient: true };
    case "citation":
      return { type: "data-citation", data: { ...event.citation, index: event.index } };
    case "sentence":
      return { type: "data-sentence", data: event.sentence };
  }
}
