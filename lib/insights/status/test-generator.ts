import { generateText } from "ai";
import { refuseTooMany } from "@/lib/access/refuse-too-many";
import { type Member, requireRole } from "@/lib/access/scopes";
import { config } from "@/lib/base/config";
import { AppError } from "@/lib/base/errors";
import type { ChatModel } from "@/lib/models/connect-chat-model";
import { hostedFailure } from "@/lib/models/hosted-failure";
import { loadGenerator } from "@/lib/models/load-generator";

export async function testGenerator(member: Member): Promise<string> {
  requireRole(member, "editor");
  const generator = loadGenerator();
  if (!generator) throw new AppError("unavailable", "No generator is set up.");
  await refuseTooMany("tests of the generator", member.workspaceId, { most: 20, seconds: 600 });
  return pingGenerator(generator);
}

/** Asks it for one word. Returns a sentence on how it went, or throws one that names the fault. */
export async function pingGenerator({ name, model }: ChatModel): Promise<string> {
  const abortSignal = AbortSignal.timeout(config().FINEPRINT_CHAT_TIMEOUT_SECONDS * 1000);
  const began = performance.now();
  try {
    await generateText({ model, prompt: "Reply with the word OK.", maxOutputTokens: 16, maxRetries: 0, abortSignal });
  } catch (cause) {
    throw hostedFailure(name, "OPENAI_API_KEY, OPENAI_BASE_URL and FINEPRINT_CHAT_MODEL", cause);
  }
  return `${name} replied in ${((performance.now() - began) / 1000).toFixed(1)} seconds.`;
}
