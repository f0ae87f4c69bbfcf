import { csvResponse } from "@/app/admin/csv-response";
import { respond } from "@/app/api/route-helpers/respond";
import { requireMember } from "@/app/auth";
import { exportQuestions } from "@/lib/evaluation/sheet/export-questions";

export async function GET(_request: Request, { params }: { params: Promise<{ slug: string }> }): Promise<Response> {
  const { slug } = await params;
  const member = await requireMember(slug);
  return respond(async () => {
    const { header, rows } = await exportQuestions(member);
    return csvResponse(`saved-questions-${slug}.csv`, header, rows);
  });
}
