import { CircleCheck, CircleHelp, SearchX, ShieldAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { ListedAnswer } from "@/lib/insights/answers/list-answers";
import { nameOutcome } from "./wording";

const LOOKS = {
  answered: { tone: "success", icon: CircleCheck },
  not_found: { tone: "neutral", icon: SearchX },
  clarify: { tone: "accent", icon: CircleHelp },
} as const;

export function OutcomeBadges({
  outcome,
  withheld,
  steppedAside,
}: Pick<ListedAnswer, "outcome" | "withheld" | "steppedAside">): ReactNode {
  return (
    <span className="flex flex-wrap gap-1">
      {withheld > 0 && (
        <Badge tone="warning" icon={ShieldAlert}>
          {withheld} withheld
        </Badge>
      )}
      <Badge {...LOOKS[outcome]}>{nameOutcome({ outcome, steppedAside })}</Badge>
    </span>
  );
}
