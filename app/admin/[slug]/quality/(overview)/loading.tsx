import type { ReactNode } from "react";
import { ListSkeleton } from "@/components/admin/shell/skeletons";
import { Skeleton } from "@/components/ui/skeleton";

export default function Loading(): ReactNode {
  return (
    <ListSkeleton label="Loading the test questions">
      <Skeleton className="mb-8 h-64 rounded-xl!" />
      <Skeleton className="h-9" />
    </ListSkeleton>
  );
}
