import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { saveCsv } from "@/components/admin/save-csv";
import { countOf } from "@/components/admin/wording";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { BulkStep, Refused } from "@/lib/documents/bulk/work-through";

const MOST_SHOWN = 50;

async function download(refused: Refused[]): Promise<void> {
  const { formatCsv } = await import("@/lib/formats/sheets/write-csv");
  const rows = refused.map(({ key, title, cause }) => [key, title, cause]);
  saveCsv("refused-documents.csv", formatCsv(["Key", "Title", "Cause"], rows));
}

const were = (count: number): string => `${countOf(count, "document")} ${count === 1 ? "was" : "were"}`;

export function BulkReport({ total: { unchanged, refused } }: { total: BulkStep }): ReactNode {
  if (!unchanged && !refused.length) return null;
  return (
    <div className="flex min-w-0 flex-col gap-3">
      <Notice tone={refused.length ? "warning" : "neutral"}>
        {refused.length > 0 && `${were(refused.length)} refused.`}
        {unchanged > 0 && ` ${were(unchanged)} already that way.`}
      </Notice>
      {refused.length > 0 && (
        <>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
          <ul tabIndex={0} aria-label="Refused" className="max-h-64 divide-y overflow-y-auto rounded-xl border">
            {refused.slice(0, MOST_SHOWN).map(({ id, title, cause }) => (
              <li key={id} className="wrap-anywhere px-4 py-2">
                <p className="font-medium">{title}</p>
                <p className="text-muted text-xs">{cause}</p>
              </li>
            ))}
            {refused.length > MOST_SHOWN && (
              <li className="px-4 py-2 text-muted">And {(refused.length - MOST_SHOWN).toLocaleString("en")} more.</li>
            )}
          </ul>
          <Button className="self-start" onClick={() => download(refused)}>
            <Download />
            Download the list
          </Button>
        </>
      )}
    </div>
  );
}
