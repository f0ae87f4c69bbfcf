import { createOpenAI, type OpenAIProvider } from "@ai-sdk/openai";

export type OpenAiServer = { url?: string; key?: string };

export const OPENAI_URL = "https://api.openai.com/v1";

/** A client for OpenAI or a compatible server. Both values are always given, or the SDK would take the environment's. */
export function connectOpenAi({ url, key }: OpenAiServer, send?: typeof fetch): OpenAIProvider {
  return createOpenAI({ baseURL: url ?? OPENAI_URL, apiKey: key ?? "none", fetch: send });
}
