import type { ReactNode } from "react";
import { FigureTable } from "@/components/admin/lists/figure-table";
import { formatWait } from "@/lib/insights/status/describe-work";
import type { QueueStats } from "@/lib/platform/queue/describe-queue";

const JOBS: Partial<Record<QueueStats["name"], string>> = {
  "ingest-edition": "Reading files",
  "abandon-edition": "Marking files as failed",
  "purge-document": "Purging deleted documents",
  "update-index": "Updating the index",
  "run-quality": "Running test questions",
  "run-preview": "Trying questions on drafts",
  "try-model": "Trying the AI model",
  "group-gaps": "Grouping gaps",
  "sync-source": "Reading help centres",
  "deliver-handoff": "Delivering hand-offs",
  "deliver-event": "Calling webhooks",
  "apply-retention": "Removing old conversations",
};

export function JobTable({ jobs }: { jobs: QueueStats[] }): ReactNode {
  return (
    <FigureTable
      className="wrap-normal mt-1 max-w-xl text-xs [&_td]:whitespace-normal"
      headings={["Job", "Waiting", "Running", "Failed", "Oldest wait"]}
      rows={jobs.map(({ name, waiting, running, failed, longestWaitSeconds }) => [
        JOBS[name] ?? name,
        waiting.toLocaleString("en"),
        running,
        failed.toLocaleString("en"),
        waiting ? formatWait(longestWaitSeconds) : "–",
      ])}
    />
  );
}
