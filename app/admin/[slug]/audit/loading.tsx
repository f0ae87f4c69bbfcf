import type { ReactNode } from "react";
import { RowsSkeleton } from "@/components/admin/team/rows-skeleton";
import { Skeleton } from "@/components/ui/skeleton";

export default function Loading(): ReactNode {
  return (
    <RowsSkeleton label="Loading the audit log" rows={8}>
      <Skeleton className="mt-9 mb-7 h-5 w-40" />
      <Skeleton className="mb-4 h-9" />
    </RowsSkeleton>
  );
}
