import { sendExport } from "@/app/admin/[slug]/privacy/send-export";
import { requireMember } from "@/app/auth";
import { exportHold } from "@/lib/erasure/exports/export-hold";

type Context = { params: Promise<{ slug: string; id: string }> };

export async function GET(_request: Request, { params }: Context): Promise<Response> {
  const { slug, id } = await params;
  return sendExport(exportHold(await requireMember(slug), id));
}
