import type { LanguageModel } from "ai";
import { config } from "@/lib/base/config";
import { connectOpenAi } from "./connect-openai";

/** The model that writes answers, or null when none is set. It speaks /chat/completions, which compatible servers have. */
export function loadGenerator(): { name: string; model: LanguageModel } | null {
  const { OPENAI_API_KEY: key, OPENAI_BASE_URL: url, FINEPRINT_CHAT_MODEL: name } = config();
  return key || url ? { name, model: connectOpenAi({ url, key }).chat(name) } : null;
}
