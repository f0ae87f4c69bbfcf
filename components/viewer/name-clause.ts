import { wording } from "@/components/chat/wording";
import type { ViewedLink } from "@/lib/documents/viewer/view";

/** "8.9 Unoccupied". The label of a clause without a number is its heading already, perhaps shortened. */
export function nameClause({ label, heading }: { label: string; heading: string | null }): string {
  if (!heading || heading.startsWith(label.replace(/…$/, ""))) return label || heading || wording.viewer.clause;
  return `${label} ${heading}`;
}

export function nameLink(link: ViewedLink): string {
  return `${wording.viewer.links[link.kind]}: ${nameClause(link)}`;
}
