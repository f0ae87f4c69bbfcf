import { apiRoute } from "@/app/api/route-helpers/api-route";
import { reportAnswer } from "@/lib/insights/answers/report-answer";

export const GET = apiRoute<{ id: string }>(({ member, params }) => reportAnswer(member, params.id));
