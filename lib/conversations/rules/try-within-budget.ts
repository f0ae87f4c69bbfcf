import type { Reader } from "@/lib/access/scopes";
import type { FinishedTurn } from "@/lib/answers/record/record-turn";
import { takeTurn } from "@/lib/answers/take-turn";
import type { Query } from "@/lib/search/passage";
import { readAssistantSettings } from "@/lib/workspaces/assistant-settings";
import { loadSetup } from "./load-setup";
import { spendTokens } from "./token-budget";

/** An answer that is not stored, but whose tokens count. It tries the documents, so the pause and the topics are set aside. */
export async function tryWithinBudget(reader: Reader, query: Query): Promise<FinishedTurn & { capped: boolean }> {
  const setup = await loadSetup(reader, { ...(await readAssistantSettings(reader)), paused: false, topics: [] });
  const turn = await takeTurn(reader, query, setup);
  await spendTokens(reader, turn.record.tokens);
  return { ...turn, capped: setup.capped };
}
