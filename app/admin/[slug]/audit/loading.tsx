import type { ReactNode } from "react";
import { ListSkeleton, TabsSkeleton } from "@/components/admin/skeletons";
import { Skeleton } from "@/components/ui/skeleton";

export default function Loading(): ReactNode {
  return (
    <ListSkeleton label="Loading the audit log">
      <TabsSkeleton />
      <Skeleton className="mb-4 h-9" />
    </ListSkeleton>
  );
}
