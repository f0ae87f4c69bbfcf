import type { ReactNode } from "react";
import { HeaderSkeleton, RowsSkeleton } from "@/components/admin/conversations/list-skeleton";
import { Skeleton } from "@/components/ui/skeleton";

export function QualitySkeleton(): ReactNode {
  return (
    <div role="status" aria-label="Loading the saved questions">
      <HeaderSkeleton />
      <Skeleton className="mb-8 h-64 rounded-xl!" />
      <Skeleton className="h-9" />
      <RowsSkeleton />
    </div>
  );
}

export function FormSkeleton(): ReactNode {
  return (
    <div role="status" aria-label="Loading">
      <Skeleton className="mb-4 h-5 w-32" />
      <HeaderSkeleton />
      {["question", "reader"].map((part) => (
        <div key={part} className="grid gap-x-10 gap-y-5 border-t py-8 lg:grid-cols-[15rem_1fr]">
          <Skeleton className="h-5 w-24" />
          <div className="flex max-w-xl flex-col gap-12 pt-6">
            <Skeleton className="h-15" />
            <Skeleton className="h-9" />
          </div>
        </div>
      ))}
    </div>
  );
}
