import { findReport, type ReportProps } from "@/app/admin/[slug]/answers/[id]/find-report";
import { attachmentHeaders, fileResponse } from "@/app/api/viewer/file-response";

export async function GET(_request: Request, context: ReportProps): Promise<Response> {
  const { report } = await findReport(context);
  return fileResponse(Buffer.from(`${JSON.stringify(report, null, 2)}\n`), {
    ...attachmentHeaders(`answer-${report.id}.json`),
    "content-type": "application/json",
  });
}
