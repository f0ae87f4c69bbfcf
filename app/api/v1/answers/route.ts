import { apiRoute } from "@/app/api/route-helpers/api-route";
import { readJson } from "@/app/api/route-helpers/read-body";
import { readerFor } from "@/lib/access/reader";
import { answerQuestion } from "@/lib/answers/answer-question";
import { loadAnswerModels } from "@/lib/answers/models";
import { askSchema } from "@/lib/search/ask";

export const POST = apiRoute(async ({ member, request }) => {
  const ask = await readJson(request, askSchema);
  return answerQuestion(await readerFor(member, ask), ask, await loadAnswerModels());
});
