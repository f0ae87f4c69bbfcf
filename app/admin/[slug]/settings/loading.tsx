import type { ReactNode } from "react";
import { Skeleton } from "@/components/ui/skeleton";

export default function Loading(): ReactNode {
  return (
    <div role="status" aria-label="Loading settings">
      <Skeleton className="h-7 w-24" />
      <Skeleton className="mt-1.5 h-4 w-80 max-w-full" />
      <div className="mt-6 grid gap-x-10 gap-y-5 border-t pt-8 lg:grid-cols-[15rem_1fr]">
        <Skeleton className="h-5 w-24" />
        <div className="flex max-w-xl flex-col gap-12 pt-6">
          <Skeleton className="h-9" />
          <Skeleton className="h-9" />
          <Skeleton className="h-24" />
        </div>
      </div>
    </div>
  );
}
