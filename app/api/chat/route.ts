import { createUIMessageStreamResponse } from "ai";
import { chatRoute } from "@/app/api/route-helpers/chat-route";
import { readJson } from "@/app/api/route-helpers/read-body";
import { readerForSession } from "@/lib/access/chat-session";
import { bearerToken } from "@/lib/access/tokens";
import { MAX_MESSAGE_LENGTH } from "@/lib/conversations/chat-message";
import { chatSchema } from "@/lib/conversations/chat-schemas";
import { sendMessage } from "@/lib/conversations/send-message";
import { isRepeat } from "@/lib/conversations/turns";
import { refuseTooLong } from "@/lib/conversations/typed-text";
import { admitQuestion } from "@/lib/platform/serving/admit";

export const POST = chatRoute(async ({ reader: caller, request, settings, limit }) => {
  const body = await readJson(request, chatSchema);
  refuseTooLong("message", body.message, MAX_MESSAGE_LENGTH);
  const reader = body.asOf || body.product ? await readerForSession(bearerToken(request), body) : caller;
  const stream = await admitQuestion(reader, async () => {
    await limit((await isRepeat(reader, body)) ? "requests" : "questions");
    return sendMessage(reader, body, settings, request.signal);
  });
  return createUIMessageStreamResponse({
    stream,
    // The SDK tells nginx not to buffer. Compression would buffer too, in Next or in any proxy.
    headers: { "cache-control": "no-store, no-transform" },
    keepAliveMs: 15_000,
  });
});
