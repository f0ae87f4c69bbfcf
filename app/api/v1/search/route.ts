import { apiRoute } from "@/app/api/route-helpers/api-route";
import { readJson } from "@/app/api/route-helpers/read-body";
import { readerFor } from "@/lib/access/reader";
import { askSchema } from "@/lib/search/ask";
import { describePassages } from "@/lib/search/describe-passages";
import { searchPassages } from "@/lib/search/search-passages";

export const POST = apiRoute(async ({ member, request }) => {
  const ask = await readJson(request, askSchema);
  const { passages } = await searchPassages(await readerFor(member, ask), ask);
  return { passages: describePassages(passages) };
});
