import { notFound } from "next/navigation";
import { requireMember } from "@/app/auth";
import type { Member } from "@/lib/access/scopes";
import { isAppError } from "@/lib/base/errors";
import type { AnswerReport } from "@/lib/insights/answers/answer-report";
import { reportAnswer } from "@/lib/insights/answers/report-answer";
import { readSettings, type Settings } from "@/lib/workspaces/settings";

export type ReportProps = { params: Promise<{ slug: string; id: string }> };

export async function findReport({
  params,
}: ReportProps): Promise<{ report: AnswerReport; settings: Settings; member: Member }> {
  const { slug, id } = await params;
  const member = await requireMember(slug);
  const report = await reportAnswer(member, id).catch((error: unknown) =>
    isAppError(error) && error.code === "not_found" ? notFound() : Promise.reject(error),
  );
  return { report, settings: await readSettings(member), member };
}
