import { apiRoute } from "@/app/api/route-helpers/api-route";
import { readJson } from "@/app/api/route-helpers/read-body";
import { checkSchema, runCheck } from "@/lib/answers/checks/run-check";
import { loadJudge } from "@/lib/answers/judge/load-judge";

export const POST = apiRoute(async ({ request }) => runCheck(await readJson(request, checkSchema), await loadJudge()));
