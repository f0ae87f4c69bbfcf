import type { ReactNode } from "react";
import { Skeleton } from "@/components/ui/skeleton";

export default function Loading(): ReactNode {
  return (
    <div role="status" aria-label="Loading the customer">
      <Skeleton className="mb-4 h-5 w-28" />
      <Skeleton className="h-7 w-48" />
      <Skeleton className="mt-1.5 mb-6 h-4 w-24" />
      {["holdings", "documents"].map((section) => (
        <div key={section} className="grid gap-x-10 gap-y-5 border-t py-8 lg:grid-cols-[15rem_1fr]">
          <Skeleton className="h-5 w-28" />
          <Skeleton className="h-24 max-w-xl" />
        </div>
      ))}
    </div>
  );
}
