import { apiRoute } from "@/app/api/route-helpers/api-route";
import { readJson } from "@/app/api/route-helpers/read-body";
import { readerFor } from "@/lib/access/reader";
import { limitRate } from "@/lib/conversations/limit-rate";
import { answerByRules } from "@/lib/conversations/rules/answer-by-rules";
import { listAnswers } from "@/lib/insights/answers/list-answers";
import { askSchema } from "@/lib/search/ask";
import { readAssistantSettings } from "@/lib/workspaces/assistant-settings";

export const GET = apiRoute(({ member, request }) =>
  listAnswers(member, Object.fromEntries(new URL(request.url).searchParams)),
);

export const POST = apiRoute(async ({ member, request }) => {
  const ask = await readJson(request, askSchema);
  const settings = await readAssistantSettings(member);
  await limitRate("questions by API key", member, settings);
  return answerByRules(await readerFor(member, ask), ask, settings);
});
