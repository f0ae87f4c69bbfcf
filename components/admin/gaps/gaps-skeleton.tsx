import type { ReactNode } from "react";
import { Skeleton } from "@/components/ui/skeleton";

export function GapsSkeleton({ label }: { label: string }): ReactNode {
  return (
    <div role="status" aria-label={label}>
      <Skeleton className="h-7 w-32" />
      <Skeleton className="mt-1.5 h-4 w-96 max-w-full" />
      <div className="mt-6 mb-5 flex h-10 items-center border-b">
        <Skeleton className="h-4 w-72 max-w-full" />
      </div>
      <div className="divide-y rounded-xl border">
        {["w-64", "w-48", "w-72", "w-56"].map((width) => (
          <div key={width} className="px-4 py-3.5">
            <Skeleton className={`h-4 max-w-full ${width}`} />
            <Skeleton className="mt-2 h-4 w-40" />
          </div>
        ))}
      </div>
    </div>
  );
}
