import { ArrowRightLeft, CircleOff, Lock } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { CustomersWording } from "@/lib/insights/impact/affected";

export const WORDING_NAMES: Record<CustomersWording, string> = {
  new: "Gets the new wording",
  old: "Keeps the old wording",
  none: "No holding on that day",
};

const ICONS = { new: ArrowRightLeft, old: Lock, none: CircleOff };

export function WordingBadge({ wording }: { wording: CustomersWording }): ReactNode {
  return (
    <Badge tone={wording === "new" ? "warning" : "neutral"} icon={ICONS[wording]}>
      {WORDING_NAMES[wording]}
    </Badge>
  );
}
