import type { UIMessage } from "ai";
import type { Citation, Mode, Outcome, Reply, Sentence, Stage } from "@/lib/answers/answer";

export type ChatData = {
  /** Transient: it reaches `onData`, and is no part of the message. */
  stage: { stage: Stage };
  /**
   * Comes before the first sentence whose `citations` hold its `index`. Read back later, a sentence may name an index
   * that has no part: the reader may no longer open that clause.
   */
  citation: Citation & { index: number };
  sentence: Sentence;
  /** Comes once the answer is whole and saved. A greeting is `answered`, with no citations. */
  outcome: { outcome: Outcome; mode: Mode; replies: Reply[] };
};

/**
 * The customer's message is one text part. The assistant's has the answer's id, and these parts: a step start,
 * citations and sentences, the outcome, and one text part that repeats the sentences for clients that know only text.
 * When a generator breaks off, the stream resets the step, which takes back the parts sent so far.
 */
export type ChatMessage = UIMessage<never, ChatData>;

/** `POST /api/chat/session` takes this, and gives a `ChatSession`. `workspace` is the slug. */
export type SessionRequest = { workspace: string; identityToken?: string };

/** `POST /api/chat` takes this with a bearer session. The browser makes the conversation's UUID. */
export type ChatRequest = { conversationId: string; message: string; asOf?: string; product?: string };

export const MAX_MESSAGE_LENGTH = 4000;

/** `title` is the first question. Times are ISO 8601. */
export type ConversationSummary = { id: string; title: string; createdAt: string; updatedAt: string };

/** `GET /api/chat/conversations`: the reader's latest conversations, the last one used first. */
export type ConversationList = { conversations: ConversationSummary[] };

/** `GET /api/chat/conversations/{id}`. It is 404 until the conversation's first message has been sent. */
export type Conversation = { id: string; messages: ChatMessage[] };
