import type { ChatSession } from "@/lib/access/chat-session";
import type { ChatMessage, Conversation } from "@/lib/conversations/chat-message";
import { type Persona, recall, remember, type Seat, VISITOR } from "./remembered";
import { hasCode, requestJson } from "./request";
import { startSession } from "./start-session";

/** With nothing set, the chat goes on where this browser left it. */
export type Wish = { persona?: Persona; renew?: "conversation" | "session" };

export type OpenChat = { persona: Persona; session: ChatSession; conversationId: string; messages: ChatMessage[] };

export async function openChat(slug: string, personas: Persona[], wish: Wish, signal: AbortSignal): Promise<OpenChat> {
  const before = recall(slug);
  const persona = wish.persona ?? (personas.includes(before.persona) ? before.persona : VISITOR);
  const kept = wish.renew === "session" ? undefined : before.seats[persona];
  const session = kept?.session ?? (await startSession(slug, persona, signal));
  const seat = { session, conversationId: wish.renew ? undefined : kept?.conversationId };
  try {
    const messages = await readMessages(seat, signal);
    remember(slug, persona, seat);
    return { persona, session, messages: messages ?? [], conversationId: (messages && seat.conversationId) ?? newId() };
  } catch (error) {
    if (hasCode(error, "unauthorized")) return openChat(slug, personas, { persona, renew: "session" }, signal);
    throw error;
  }
}

async function readMessages({ session, conversationId }: Seat, signal: AbortSignal): Promise<ChatMessage[] | null> {
  if (!conversationId) return null;
  const headers = { authorization: `Bearer ${session.token}` };
  try {
    return (await requestJson<Conversation>(`/api/chat/conversations/${conversationId}`, { headers, signal })).messages;
  } catch (error) {
    if (hasCode(error, "not_found")) return null;
    throw error;
  }
}

/** A random UUID. Browsers withhold `crypto.randomUUID` from a site that is served over plain HTTP. */
function newId(): string {
  const digit = (): string => ((crypto.getRandomValues(new Uint8Array(1))[0] ?? 0) % 16).toString(16);
  return "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, digit);
}
