import { FILTER_NAMES } from "@/app/admin/[slug]/conversations/filter-names";
import { csvResponse } from "@/app/admin/csv-response";
import { pickQuery } from "@/app/admin/list-query";
import { respond } from "@/app/api/route-helpers/respond";
import { requireMember } from "@/app/auth";
import { exportAnswers } from "@/lib/insights/conversations/export-answers";

export async function GET(request: Request, { params }: { params: Promise<{ slug: string }> }): Promise<Response> {
  const { slug } = await params;
  const member = await requireMember(slug);
  const filter = pickQuery(Object.fromEntries(new URL(request.url).searchParams), FILTER_NAMES);
  return respond(async () => {
    const { header, rows } = await exportAnswers(member, filter);
    return csvResponse(`conversations-${slug}.csv`, header, rows);
  });
}
