import type { ReactNode } from "react";
import { formatWait } from "@/lib/insights/status/describe-work";
import type { QueueLine } from "@/lib/platform/describe-queue";

const JOBS: Partial<Record<QueueLine["name"], string>> = {
  "ingest-edition": "Reading files",
  "abandon-edition": "Marking files as failed",
  "purge-document": "Purging deleted documents",
  "update-index": "Updating the index",
  "run-quality": "Running saved questions",
  "run-preview": "Trying questions on drafts",
  "try-model": "Trying the AI model",
  "group-gaps": "Grouping gaps",
  "sync-source": "Reading help centres",
  "deliver-handoff": "Delivering hand-offs",
  "deliver-event": "Calling webhooks",
  "apply-retention": "Removing old conversations",
};

export function JobTable({ jobs }: { jobs: QueueLine[] }): ReactNode {
  return (
    <table className="wrap-normal mt-1 w-full max-w-xl text-right text-xs tabular-nums [&_tr>*+*]:pl-2 [&_tr>*]:py-1.5 [&_tr>:first-child]:text-left">
      <thead className="text-muted">
        <tr>
          {["Job", "Waiting", "Running", "Failed", "Oldest wait"].map((heading) => (
            <th key={heading} scope="col" className="font-normal">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {jobs.map(({ name, waiting, running, failed, longestWaitSeconds }) => (
          <tr key={name} className="border-t">
            <th scope="row" className="font-medium">
              {JOBS[name] ?? name}
            </th>
            <td>{waiting.toLocaleString("en")}</td>
            <td>{running}</td>
            <td>{failed.toLocaleString("en")}</td>
            <td>{waiting ? formatWait(longestWaitSeconds) : "–"}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
