import { orNotFound } from "@/app/admin/or-not-found";
import { requireMember } from "@/app/auth";
import type { Member } from "@/lib/access/scopes";
import type { AnswerReport } from "@/lib/insights/answers/answer-report";
import { reportAnswer } from "@/lib/insights/answers/report-answer";
import { readSettings, type Settings } from "@/lib/workspaces/settings";

export type ReportProps = { params: Promise<{ slug: string; id: string }> };

export async function findReport({
  params,
}: ReportProps): Promise<{ report: AnswerReport; settings: Settings; member: Member }> {
  const { slug, id } = await params;
  const member = await requireMember(slug);
  const report = await reportAnswer(member, id).catch(orNotFound);
  return { report, settings: await readSettings(member), member };
}
