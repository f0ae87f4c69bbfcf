import Link from "next/link";
import type { ReactNode } from "react";
import type { CustomersWording } from "@/lib/insights/impact/affected";
import { WordingBadge } from "./wording-badge";

type Row = { href: string; title: string; facts: ReactNode; wording?: CustomersWording };

/** Answers or customers, each with the wording that its customer gets. */
export function AffectedList({ label, rows }: { label: string; rows: Row[] }): ReactNode {
  return (
    <ul aria-label={label} className="divide-y overflow-hidden rounded-xl border">
      {rows.map(({ href, title, facts, wording }) => (
        <li key={href} className="relative flex flex-wrap items-center gap-x-4 gap-y-2 px-4 py-3 hover:bg-subtle/50">
          <div className="wrap-anywhere min-w-0 flex-1 basis-72">
            <Link href={href} prefetch={false} className="rounded font-medium after:absolute after:inset-0">
              <bdi className="line-clamp-2">{title}</bdi>
            </Link>
            <p className="mt-1 text-muted text-xs">{facts}</p>
          </div>
          {wording && <WordingBadge wording={wording} />}
        </li>
      ))}
    </ul>
  );
}
