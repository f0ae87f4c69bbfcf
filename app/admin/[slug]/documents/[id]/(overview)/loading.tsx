import type { ReactNode } from "react";
import { Skeleton } from "@/components/ui/skeleton";

export default function Loading(): ReactNode {
  return (
    <div role="status" aria-label="Loading the document">
      <Skeleton className="mt-1 h-4 w-28" />
      <Skeleton className="mt-5 h-6 w-64" />
      <Skeleton className="mt-2.5 h-6 w-20" />
      <Skeleton className="mt-2 h-4 w-48" />
      <Skeleton className="mt-6 h-1 w-full" />
      <Skeleton className="mt-3 h-4 w-24" />
      <Skeleton className="mt-2 h-8 w-36" />
      <div className="mt-6 rounded-xl border px-4 py-3">
        <Skeleton className="h-6 w-56" />
        <Skeleton className="mt-1 h-4 w-72 max-w-full" />
      </div>
    </div>
  );
}
