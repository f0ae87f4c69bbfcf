import { CircleAlert, CircleCheck, Clock, RefreshCw } from "lucide-react";
import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { AudienceBadges } from "@/components/admin/audience-badges";
import { FormDialog } from "@/components/admin/form-dialog";
import type { Outcome } from "@/components/admin/outcome";
import { countOf, formatDay } from "@/components/admin/wording";
import { Badge } from "@/components/ui/badge";
import { Notice } from "@/components/ui/notice";
import type { Source } from "@/lib/documents/sources/manage-sources";

export const SYNC_INTERVALS = new Map([
  [1, "Every hour"],
  [24, "Every day"],
  [168, "Every week"],
]);

const STATUSES = {
  queued: { tone: "neutral", icon: Clock, children: "Waiting" },
  syncing: { tone: "neutral", icon: RefreshCw, children: "Fetching" },
  synced: { tone: "success", icon: CircleCheck, children: "Up to date" },
  failed: { tone: "danger", icon: CircleAlert, children: "Failed" },
} as const;

type Actions = Record<"sync" | "remove", (id: string) => Promise<Outcome>>;
type SourceListProps = { sources: Source[]; timeZone: string; actions: Actions | null };

export function SourceList({ sources, timeZone, actions }: SourceListProps): ReactNode {
  return (
    <ul aria-label="Help centres" className="divide-y rounded-xl border">
      {sources.map(({ id, url, audience, pages, intervalHours, syncedAt, status, error }) => (
        <li key={id} className="flex flex-wrap items-center gap-x-3 gap-y-2 px-4 py-3">
          <div className="min-w-0 flex-1 basis-64">
            <p className="wrap-anywhere font-medium">{url}</p>
            <p className="text-muted text-xs">
              {countOf(pages, "page")} · {SYNC_INTERVALS.get(intervalHours) ?? `Every ${intervalHours} hours`}
              {syncedAt && ` · Last fetched ${formatDay(syncedAt, timeZone)}`}
            </p>
          </div>
          <AudienceBadges audience={audience} />
          <Badge {...STATUSES[status]} />
          {actions && (
            <>
              <ActionButton size="sm" action={actions.sync.bind(null, id)} aria-label={`Fetch now: ${url}`}>
                Fetch now
              </ActionButton>
              <FormDialog
                button={{ variant: "ghost", size: "sm", children: "Remove", "aria-label": `Remove ${url}` }}
                title="Remove this help centre?"
                description="Its pages are no longer fetched. Their documents stay until you retire or delete them."
                action={actions.remove.bind(null, id)}
                submit="Remove"
                danger
              />
            </>
          )}
          {error && (
            <Notice
              tone={status === "failed" ? "danger" : "warning"}
              className="wrap-anywhere w-full whitespace-pre-line"
            >
              {error}
            </Notice>
          )}
        </li>
      ))}
    </ul>
  );
}
