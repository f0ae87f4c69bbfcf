import type { ReactNode } from "react";
import { Skeleton } from "@/components/ui/skeleton";

export default function Loading(): ReactNode {
  return (
    <div role="status" aria-label="Comparing the editions">
      <Skeleton className="mt-1 h-4 w-28" />
      <Skeleton className="mt-5 h-6 w-48" />
      <Skeleton className="mt-2.5 h-6 w-96 max-w-full" />
      <div className="mt-6 flex h-10 items-center border-b">
        <Skeleton className="h-4 w-md max-w-full" />
      </div>
      <Skeleton className="mt-5 h-9 w-44" />
      <div className="mt-4 divide-y rounded-xl border">
        {["first", "second", "third"].map((row) => (
          <div key={row} className="px-4 py-3">
            <Skeleton className="h-6 w-56" />
            <Skeleton className="mt-3 h-4 w-full max-w-xl" />
            <Skeleton className="mt-2 h-4 w-2/3 max-w-sm" />
          </div>
        ))}
      </div>
    </div>
  );
}
