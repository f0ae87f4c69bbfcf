import type { ReactNode } from "react";
import { Skeleton } from "@/components/ui/skeleton";

/** A page's header over a list of two-line rows. Its children stand between the two. */
export function RowsSkeleton({
  label,
  rows,
  children,
}: {
  label: string;
  rows: number;
  children?: ReactNode;
}): ReactNode {
  return (
    <div role="status" aria-label={label}>
      <Skeleton className="h-7 w-24" />
      <Skeleton className="mt-1.5 mb-6 h-4 w-80 max-w-full" />
      {children}
      <div className="divide-y rounded-xl border">
        {[...Array(rows).keys()].map((row) => (
          <div key={row} className="px-4 py-3">
            <Skeleton className="h-4 w-56 max-w-full" />
            <Skeleton className="mt-1.5 h-3 w-32" />
          </div>
        ))}
      </div>
    </div>
  );
}
