import { ArrowDown, ArrowUp, CircleCheck, CircleDashed, CircleX, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { ReportedQuestion } from "@/lib/evaluation/runs/report-quality";
import { canBeScored } from "@/lib/evaluation/saved/saved-question";
import { STAGES } from "./wording";

export function ResultBadges({ question }: { question: ReportedQuestion }): ReactNode {
  const { result, change } = question;
  if (!canBeScored(question))
    return (
      <Badge tone="warning" icon={TriangleAlert}>
        Needs a right clause
      </Badge>
    );
  if (!result) return <Badge icon={CircleDashed}>Not run yet</Badge>;
  return (
    <>
      {change === "broke" && (
        <Badge tone="danger" icon={ArrowDown}>
          Broke
        </Badge>
      )}
      {change === "mended" && (
        <Badge tone="success" icon={ArrowUp}>
          Mended
        </Badge>
      )}
      {result.lostAt ? (
        <Badge tone="danger" icon={CircleX}>
          Lost at {STAGES[result.lostAt].name.toLowerCase()}
        </Badge>
      ) : (
        <Badge tone="success" icon={CircleCheck}>
          Right
        </Badge>
      )}
    </>
  );
}
