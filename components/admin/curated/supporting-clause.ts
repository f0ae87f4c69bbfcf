import { editionAddress } from "@/components/admin/editions/edition-address";
import { nameLabel } from "@/components/admin/text/wording";
import type { SupportingClause } from "@/lib/insights/curated/curated";

export function nameSupportingClause({ title, label }: SupportingClause): string {
  return label && label !== title ? `${title} · ${nameLabel(label)}` : title;
}

export function supportingClauseAddress(slug: string, { documentId, editionId, id }: SupportingClause): string {
  return editionAddress(slug, documentId, editionId, id);
}
