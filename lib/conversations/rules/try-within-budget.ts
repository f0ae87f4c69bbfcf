import type { Reader } from "@/lib/access/scopes";
import { loadAnswerModels } from "@/lib/answers/models";
import { type Trial, tryQuestion } from "@/lib/answers/try-question";
import type { Query } from "@/lib/search/passage";
import { readAssistantSettings } from "@/lib/workspaces/assistant-settings";
import { readBranding } from "@/lib/workspaces/branding/read-branding";
import { readTokenBudget, spendTokens } from "./token-budget";

/** An answer that is not stored, but whose tokens count. It is `capped` when the day's cap kept the generator out. */
export async function tryWithinBudget(reader: Reader, query: Query): Promise<Trial & { capped: boolean }> {
  const { isReached } = await readTokenBudget(reader, reader.today, await readAssistantSettings(reader));
  const { tone } = await readBranding(reader);
  const trial = await tryQuestion(reader, query, await loadAnswerModels({ spendTokens: !isReached }), { tone });
  const { input, output } = trial.notes.record.tokens;
  await spendTokens(reader, input + output);
  return { ...trial, capped: isReached };
}
