import { readerForSession } from "@/lib/access/chat-session";
import { isMemberAsking } from "@/lib/access/member-chat";
import type { Reader } from "@/lib/access/scopes";
import { bearerToken } from "@/lib/access/tokens";
import { type Action, limitRate } from "@/lib/conversations/limit-rate";
import { clientAddress } from "@/lib/platform/client-address";
import { type AssistantSettings, readAssistantSettings } from "@/lib/workspaces/assistant-settings";
import { respond } from "./respond";

type Call = {
  reader: Reader;
  request: Request;
  /** The `[id]` of the route's address. */
  id: string;
  settings: AssistantSettings;
  /** Counts the request against the rate limits, and throws past them. */
  limit: (action: Action) => Promise<void>;
};

type Handler = (request: Request, context?: { params: Promise<{ id?: string }> }) => Promise<Response>;

/** A route of /api/chat. The session is checked before the body is read. */
export function chatRoute(run: (call: Call) => Promise<unknown>): Handler {
  return (request, context) =>
    respond(async () => {
      const reader = await readerForSession(bearerToken(request));
      const settings = await readAssistantSettings(reader);
      const caller = {
        workspaceId: reader.workspaceId,
        subject: reader.subject,
        address: clientAddress(request.headers),
      };
      const id = (await context?.params)?.id?.toLowerCase() ?? "";
      // Members work while the chat is paused, and use up no customer's allowance.
      if (isMemberAsking(reader))
        return run({ reader, request, id, settings: { ...settings, paused: false }, limit: async () => {} });
      return run({ reader, request, id, settings, limit: (action) => limitRate(action, caller, settings) });
    });
}
