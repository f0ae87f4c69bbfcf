import type { ReactNode } from "react";
import { Moment } from "@/components/admin/text/moment";
import { countOf, formatDay } from "@/components/admin/text/wording";
import { Notice } from "@/components/ui/notice";
import { Progress } from "@/components/ui/progress";
import type { ImpactPreview } from "@/lib/insights/impact/read-preview";

type PreviewStatusProps = { preview: ImpactPreview; timeZone: string; children: ReactNode };

/** Shows a preview's progress and results. `children` are its buttons. */
export function PreviewStatus({
  preview: { state, error, day, startedAt, counts },
  timeZone,
  children,
}: PreviewStatusProps): ReactNode {
  const { waiting, changed, same, unreached } = counts;
  const asked = changed + same + unreached;
  const found = `${changed.toLocaleString("en")} of ${countOf(asked, "answer")} ${changed === 1 ? "changes" : "change"}`;
  return (
    <div className="mb-5 flex flex-wrap items-center gap-3">
      <div className="min-w-0 flex-1 basis-64">
        <p role="status" className="font-medium tabular-nums">
          {state === "running" ? `Asked ${asked} of ${countOf(asked + waiting, "question")}` : found}
          {state !== "running" && waiting > 0 && `. It stopped with ${countOf(waiting, "question")} left`}
        </p>
        <p className="mt-1 text-muted text-xs">
          Started <Moment at={startedAt} timeZone={timeZone} />, with the wording of {formatDay(day)}.
          {unreached > 0 &&
            ` This edition does not apply to ${countOf(unreached, "question")}, because of the audience, holding, product or day.`}
        </p>
      </div>
      {children}
      {state === "running" && (
        <Progress label="Asking the test questions" value={asked / (asked + waiting) || null} className="w-full" />
      )}
      {error && (
        <Notice tone="danger" className="w-full">
          {error}
        </Notice>
      )}
    </div>
  );
}
