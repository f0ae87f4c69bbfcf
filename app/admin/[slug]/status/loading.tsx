import type { ReactNode } from "react";
import { RowsSkeleton } from "@/components/admin/team/rows-skeleton";

export default function Loading(): ReactNode {
  return <RowsSkeleton label="Loading the status" rows={8} />;
}
