import type { ReactNode } from "react";
import { RowsSkeleton } from "@/components/admin/team/rows-skeleton";
import { Skeleton } from "@/components/ui/skeleton";

export default function Loading(): ReactNode {
  return (
    <RowsSkeleton label="Loading the team" rows={3}>
      <Skeleton className="mt-9 mb-7 h-5 w-40" />
    </RowsSkeleton>
  );
}
