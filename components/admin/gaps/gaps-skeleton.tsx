import type { ReactNode } from "react";
import { HeaderSkeleton, RowsSkeleton } from "@/components/admin/conversations/list-skeleton";
import { Skeleton } from "@/components/ui/skeleton";

export function GapsSkeleton({ label }: { label: string }): ReactNode {
  return (
    <div role="status" aria-label={label}>
      <HeaderSkeleton />
      <div className="mb-5 flex h-10 items-center border-b">
        <Skeleton className="h-4 w-72 max-w-full" />
      </div>
      <RowsSkeleton />
    </div>
  );
}
