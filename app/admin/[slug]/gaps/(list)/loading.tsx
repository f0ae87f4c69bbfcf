import type { ReactNode } from "react";
import { GapsSkeleton } from "@/components/admin/gaps/gaps-skeleton";

export default function Loading(): ReactNode {
  return <GapsSkeleton label="Loading gaps" />;
}
