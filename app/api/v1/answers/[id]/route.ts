import { apiRoute } from "@/app/api/route-helpers/api-route";
import { answerReport } from "@/app/api/schemas/answer-records";
import { reportAnswer } from "@/lib/insights/answers/report-answer";

export const GET = apiRoute({
  summary: "Read an answer's record",
  permission: "read",
  params: { id: "The answer's id." },
  returns: answerReport,
  run: ({ member, params }) => reportAnswer(member, params.id),
});
