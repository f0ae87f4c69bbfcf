"use server";

import { actAsMember } from "@/app/admin/act-as-member";
import type { Outcome } from "@/components/admin/outcome";
import { type AudienceChange, changeAudiences } from "@/lib/documents/bulk/change-audiences";
import { retireDocuments } from "@/lib/documents/bulk/retire-documents";
import type { BulkStep, StepRequest } from "@/lib/documents/bulk/work-through";
import { deleteDocuments } from "@/lib/erasure/delete-documents";

export async function bulkAudience(
  slug: string,
  step: StepRequest,
  change: AudienceChange,
): Promise<Outcome<BulkStep>> {
  return actAsMember(slug, (member) => changeAudiences(member, step, change));
}

export async function bulkRetire(slug: string, step: StepRequest, retired: boolean): Promise<Outcome<BulkStep>> {
  return actAsMember(slug, (member) => retireDocuments(member, step, retired));
}

export async function bulkDelete(slug: string, step: StepRequest): Promise<Outcome<BulkStep>> {
  return actAsMember(slug, (member) => deleteDocuments(member, step));
}
