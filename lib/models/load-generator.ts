import { defaultSettingsMiddleware, wrapLanguageModel } from "ai";
import { config } from "@/lib/base/config";
import { connectOpenAi, OPENAI_URL, type OpenAiServer } from "./connect-openai";
import { fetchPatiently } from "./fetch-patiently";

/** `address` is the server's, without anything secret that its URL may hold. */
export type ChatModel = { name: string; address: string; model: ReturnType<typeof wrapLanguageModel> };

/** It speaks /chat/completions, which compatible servers have, and asks the provider to keep no copy. */
export function connectChatModel(name: string, server: OpenAiServer): ChatModel {
  const { origin, pathname } = new URL(server.url ?? OPENAI_URL);
  const model = wrapLanguageModel({
    model: connectOpenAi(server, fetchPatiently).chat(name),
    middleware: defaultSettingsMiddleware({
      // The default model would otherwise spend its output tokens on reasoning.
      settings: {
        providerOptions: { openai: { store: false, ...(name === "gpt-6-luna" && { reasoningEffort: "none" }) } },
      },
    }),
  });
  return { name, address: origin + pathname.replace(/\/+$/, ""), model };
}

/** The model that writes answers, or null when none is set. */
export function loadGenerator(): ChatModel | null {
  const { OPENAI_API_KEY: key, OPENAI_BASE_URL: url, FINEPRINT_CHAT_MODEL: name } = config();
  return key || url ? connectChatModel(name, { url, key }) : null;
}

/** The second model that the operator names, else the generator. The generator's key goes only to its own server. */
export function loadJudgingModel(): ChatModel | null {
  const { OPENAI_API_KEY, OPENAI_BASE_URL, FINEPRINT_CHAT_MODEL, ...settings } = config();
  const { FINEPRINT_JUDGE_MODEL: name = FINEPRINT_CHAT_MODEL, FINEPRINT_JUDGE_URL, FINEPRINT_JUDGE_KEY } = settings;
  const server = FINEPRINT_JUDGE_URL
    ? { url: FINEPRINT_JUDGE_URL, key: FINEPRINT_JUDGE_KEY }
    : { url: OPENAI_BASE_URL, key: FINEPRINT_JUDGE_KEY ?? OPENAI_API_KEY };
  return server.url || server.key ? connectChatModel(name, server) : null;
}
