import type { ReactNode } from "react";
import { ListSkeleton } from "@/components/admin/skeletons";
import { Skeleton } from "@/components/ui/skeleton";

export default function Loading(): ReactNode {
  return (
    <ListSkeleton label="Loading the team">
      <Skeleton className="mt-9 mb-7 h-5 w-40" />
    </ListSkeleton>
  );
}
