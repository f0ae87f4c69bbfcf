import type { ReactNode } from "react";
import { Skeleton } from "@/components/ui/skeleton";

export function HeaderSkeleton(): ReactNode {
  return (
    <div className="mb-6">
      <Skeleton className="h-7 w-36" />
      <Skeleton className="mt-1.5 h-4 w-96 max-w-full" />
    </div>
  );
}

export function RowsSkeleton(): ReactNode {
  return (
    <div className="mt-4 divide-y rounded-xl border">
      {["w-3/5", "w-2/5", "w-1/2", "w-2/3", "w-1/3"].map((width) => (
        <div key={width} className="px-4 py-3.5">
          <Skeleton className={`h-4 ${width}`} />
          <Skeleton className="mt-2 h-3 w-48" />
        </div>
      ))}
    </div>
  );
}

export function ListSkeleton(): ReactNode {
  return (
    <div role="status" aria-label="Loading conversations">
      <HeaderSkeleton />
      <div className="mb-5 flex h-10 items-center gap-5 border-b">
        <Skeleton className="h-4 w-24" />
        <Skeleton className="h-4 w-16" />
      </div>
      <Skeleton className="h-9" />
      <Skeleton className="mt-2 h-9 w-3/4" />
      <RowsSkeleton />
    </div>
  );
}
