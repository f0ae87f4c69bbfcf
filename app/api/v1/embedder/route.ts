import { z } from "zod";
import { apiRoute } from "@/app/api/route-helpers/api-route";
import { readJson } from "@/app/api/route-helpers/read-body";
import { describeIndex } from "@/lib/search/describe-index";
import { changeEmbedder } from "@/lib/search/generations";

const choiceSchema = z.strictObject({ name: z.string() });

export const GET = apiRoute(({ member }) => describeIndex(member));

export const PUT = apiRoute(async ({ member, request }) => {
  await changeEmbedder(member, (await readJson(request, choiceSchema)).name);
  return describeIndex(member);
}, 202);
