import { Archive } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { Document, Edition } from "@/lib/documents/document";
import { layOutTimeline } from "@/lib/documents/timeline/lay-out-timeline";
import { stateOf } from "@/lib/documents/timeline/state-of";
import { EDITION_STATES } from "./edition-states";

type StateBadgeProps = { document: Document; edition: Edition; today: string };

export function StateBadge({ document: { editions, retired }, edition, today }: StateBadgeProps): ReactNode {
  const state = stateOf(edition, editions, layOutTimeline(editions), today);
  if (retired && state === "current") return <Badge icon={Archive}>Retired</Badge>;
  const { name, tone, icon } = EDITION_STATES[state];
  return (
    <Badge tone={tone} icon={icon}>
      {name}
    </Badge>
  );
}
