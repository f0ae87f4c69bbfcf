import { notFound } from "next/navigation";
import { findImportKind } from "@/app/admin/[slug]/imports/import-kinds";
import { csvResponse } from "@/app/admin/csv-response";
import { requireMember } from "@/app/auth";

export async function GET(
  _request: Request,
  { params }: { params: Promise<{ slug: string; kind: string }> },
): Promise<Response> {
  const { slug, kind } = await params;
  await requireMember(slug);
  const { template, columns } = findImportKind(kind) ?? notFound();
  return csvResponse(template.fileName, Object.keys(columns), template.rows);
}
