import type { ReactNode } from "react";
import { ListSkeleton, TabsSkeleton } from "@/components/admin/skeletons";

export default function Loading(): ReactNode {
  return (
    <ListSkeleton label="Loading the team">
      <TabsSkeleton />
    </ListSkeleton>
  );
}
