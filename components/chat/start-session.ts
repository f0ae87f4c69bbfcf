import type { ChatSession } from "@/lib/access/chat-session";
import type { SessionRequest } from "@/lib/conversations/chat-message";
import { type Persona, VISITOR } from "./remembered";
import { requestJson } from "./request";

const POST = { method: "POST", headers: { "content-type": "application/json" } };

export function requestSession(body: SessionRequest, signal?: AbortSignal): Promise<ChatSession> {
  return requestJson("/api/chat/session", { ...POST, signal, body: JSON.stringify(body) });
}

/** A sample customer comes by the same door as a real one: a signed identity, exchanged for a session. */
export async function startSession(slug: string, persona: Persona, signal?: AbortSignal): Promise<ChatSession> {
  const identity =
    persona === VISITOR
      ? {}
      : await requestJson<{ identityToken: string }>(`/c/${slug}/sample-identities/${persona}`, { ...POST, signal });
  return requestSession({ workspace: slug, ...identity }, signal);
}
