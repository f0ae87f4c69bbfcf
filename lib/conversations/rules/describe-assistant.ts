import { workspaceById } from "@/lib/access/find-workspace";
import { todayIn } from "@/lib/access/reader";
import type { Member } from "@/lib/access/scopes";
import { canSendMail } from "@/lib/platform/send-mail";
import { type AssistantSettings, readAssistantSettings } from "@/lib/workspaces/assistant-settings";
import { readTokenBudget, type TokenBudget } from "./token-budget";

export type Assistant = AssistantSettings & { tokensToday: TokenBudget; canSendMail: boolean };

export async function describeAssistant(member: Member): Promise<Assistant> {
  const settings = await readAssistantSettings(member);
  const today = todayIn((await workspaceById(member.workspaceId)).timeZone);
  return { ...settings, tokensToday: await readTokenBudget(member, today, settings), canSendMail: canSendMail() };
}
