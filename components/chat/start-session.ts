import type { ChatSession } from "@/lib/access/chat-session";
import type { SessionRequest } from "@/lib/conversations/chat-message";
import { type Persona, VISITOR } from "./remembered";
import { requestJson } from "./request";

/** A sample customer comes by the same door as a real one: a signed identity, exchanged for a session. */
export async function startSession(slug: string, persona: Persona, signal?: AbortSignal): Promise<ChatSession> {
  const post = { method: "POST", headers: { "content-type": "application/json" }, signal };
  const identity =
    persona === VISITOR
      ? {}
      : await requestJson<{ identityToken: string }>(`/c/${slug}/sample-identities/${persona}`, post);
  const body: SessionRequest = { workspace: slug, ...identity };
  return requestJson("/api/chat/session", { ...post, body: JSON.stringify(body) });
}
