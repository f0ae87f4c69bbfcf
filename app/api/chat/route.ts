import { createUIMessageStreamResponse } from "ai";
import { z } from "zod";
import { readJson } from "@/app/api/route-helpers/read-body";
import { respond } from "@/app/api/route-helpers/respond";
import { readerForSession } from "@/lib/access/chat-session";
import { bearerToken } from "@/lib/access/tokens";
import { loadAnswerModels } from "@/lib/answers/models";
import { daySchema, nameSchema, textSchema } from "@/lib/base/validate";
import { type ChatRequest, MAX_MESSAGE_LENGTH } from "@/lib/conversations/chat-message";
import { sendMessage } from "@/lib/conversations/send-message";

const chatSchema = z.object({
  conversationId: z.guid("must be a UUID"),
  message: textSchema(MAX_MESSAGE_LENGTH),
  asOf: daySchema.optional(),
  product: nameSchema.optional(),
}) satisfies z.ZodType<ChatRequest>;

export function POST(request: Request): Promise<Response> {
  return respond(async () => {
    // The session is checked before the body is read, and again for a day or a product that the body names.
    const caller = await readerForSession(bearerToken(request));
    const body = await readJson(request, chatSchema);
    const reader = body.asOf || body.product ? await readerForSession(bearerToken(request), body) : caller;
    return createUIMessageStreamResponse({
      stream: await sendMessage(reader, body, await loadAnswerModels()),
      // The SDK tells nginx not to buffer. Compression would buffer too, in Next or in any proxy.
      headers: { "cache-control": "no-store, no-transform" },
      keepAliveMs: 15_000,
    });
  });
}
