import { createOpenAI, type OpenAIProvider } from "@ai-sdk/openai";

export type OpenAiServer = { url?: string; key?: string };

/** A client for OpenAI or a compatible server. Both values are always given, or the SDK would take the environment's. */
export function connectOpenAi({ url, key }: OpenAiServer): OpenAIProvider {
  return createOpenAI({ baseURL: url ?? "https://api.openai.com/v1", apiKey: key ?? "none" });
}
