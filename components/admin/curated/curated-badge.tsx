import { Archive, CircleAlert, CircleCheck, Clock, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { Tone } from "@/components/ui/tones";
import type { CuratedState, ListedCurated } from "@/lib/insights/curated/curated";

const LOOKS: Record<CuratedState | "review" | "held", [Tone, LucideIcon, string]> = {
  live: ["success", CircleCheck, "Answering"],
  publishing: ["neutral", Clock, "Publishing"],
  failed: ["danger", CircleAlert, "Failed"],
  replaced: ["warning", TriangleAlert, "Replaced"],
  retired: ["neutral", Archive, "Retired"],
  review: ["warning", TriangleAlert, "Needs review"],
  held: ["warning", TriangleAlert, "Partly held back"],
};

export function CuratedBadge({ curated: { state, needsReview, isHeldBack } }: { curated: ListedCurated }): ReactNode {
  const [tone, icon, words] = LOOKS[state !== "live" ? state : needsReview ? "review" : isHeldBack ? "held" : state];
  return (
    <Badge tone={tone} icon={icon} className="shrink-0">
      {words}
    </Badge>
  );
}
