// What passes between the chat and the server. It imports only types, because the widget's frame has a size budget.
import type { UIMessage } from "ai";
import type { Citation, Instead, Intent, Mode, Outcome, Reply, Sentence, Stage } from "@/lib/answers/answer";

/** What the business has pinned to a product, such as a recall. Plain text in the business's own words. */
export type ProductNotice = { product: string; text: string };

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
  outcome: { intent: Intent; outcome: Outcome; mode: Mode; replies: Reply[]; instead?: Instead };
  /** Comes before the step for a product that is the reader's or is named, and before the outcome for a cited one. */
  notice: ProductNotice;
  /** Only read back, in place of the outcome: the customer stopped the answer after so many sentences. */
  stopped: { sentences: number };
};

/**
 * The customer's message is one text part. The assistant's has the answer's id, and these parts: a step start,
 * citations and sentences, the outcome, and one text part that repeats the sentences for clients that know only text.
 */
export type ChatMessage = UIMessage<never, ChatData>;

/** `POST /api/chat/session` takes this, and gives a `ChatSession`. `workspace` is the slug. */
export type SessionRequest = { workspace: string; identityToken?: string };

/** `POST /api/chat` takes this with a bearer session. The browser makes both UUIDs. */
export type ChatRequest = {
  conversationId: string;
  /**
   * Becomes the answer's id. Sending it again never repeats the question: an answer that is saved or was stopped is
   * streamed whole, one that is being made is waited for, and one that failed is made anew.
   */
  questionId?: string;
  message: string;
  asOf?: string;
  product?: string;
  /** The interface's, such as "de" or "de-CH". Fineprint's own sentences use it when the question's is unclear. */
  language?: string;
};

export const MAX_MESSAGE_LENGTH = 4000;

/** A question's id is its answer's, followed by "-question". */
export function questionMessage({ questionId, message }: Pick<ChatRequest, "questionId" | "message">): ChatMessage {
  return { id: `${questionId}-question`, role: "user", parts: [{ type: "text", text: message }] };
}

/** `POST /api/chat/conversations/{id}/stop` takes this and gives 204. `sentences` is how many the customer was shown. */
export type StopRequest = { questionId: string; sentences: number };

/** `GET /api/chat/status?product=`: what to show before any question. */
export type ChatStatus = { paused: boolean; notices: ProductNotice[] };

export const FEEDBACK_REASONS = ["wrong", "incomplete", "unclear", "irrelevant", "other"] as const;

export const MAX_COMMENT_LENGTH = 1000;

/** `PUT /api/chat/answers/{id}/feedback` takes this in place of any earlier one, and `DELETE` withdraws it. Both give 204. */
export type Feedback = { rating: "up" | "down"; reason?: (typeof FEEDBACK_REASONS)[number]; comment?: string };

/**
 * `POST /api/chat/conversations/{id}/handoff` takes this, before any question too, and gives a `Handoff`. It needs
 * `email` or `phone`, and an empty field counts as absent. While a hand-off is open, the same details change nothing
 * unless more was asked since, and others correct it.
 * `message` has at most MAX_MESSAGE_LENGTH characters, and `name` 200.
 */
export type HandoffRequest = { name?: string; email?: string; phone?: string; message?: string; language?: string };

/** `open` until an agent marks it `done`, after which the customer can ask for another. */
export type Handoff = {
  id: string;
  /** Short enough to read out on the telephone. */
  reference: string;
  state: "open" | "done";
  name: string | null;
  email: string | null;
  phone: string | null;
  message: string | null;
  createdAt: string;
};

/** An error's `reason`: the refusals that a customer can meet, for an interface to put into its own language. */
export type RefusalReason =
  | "visitor_limit"
  | "address_limit"
  | "workspace_limit"
  | "too_long"
  | "contact_missing"
  | "email_invalid"
  | "phone_invalid";

/** `title` is the first question, or a hand-off's message, which may be empty. Times are ISO 8601. */
type ConversationSummary = { id: string; title: string; createdAt: string; updatedAt: string };

/** `GET /api/chat/conversations`: the reader's latest conversations, the last one used first. */
export type ConversationList = { conversations: ConversationSummary[] };

/** `GET /api/chat/conversations/{id}`. It is 404 until the conversation has had a question or a hand-off. */
export type Conversation = {
  id: string;
  messages: ChatMessage[];
  /**
   * The last question, if it has no answer yet. It is not among `messages`. Send `request` to `POST /api/chat`: at once
   * to pick up an answer that is `being_made`, and when the customer asks to retry one that has `failed`.
   */
  unanswered?: { state: "being_made" | "failed"; request: ChatRequest };
  /** By answer id. */
  feedback?: Record<string, Feedback>;
  /** The latest one. */
  handoff?: Handoff;
};
