import type { ReactNode } from "react";
import { Skeleton } from "@/components/ui/skeleton";

const SECTIONS = { retention: "h-32", holds: "h-16", customer: "h-32", workspace: "h-24" };

export default function Loading(): ReactNode {
  return (
    <div role="status" aria-label="Loading privacy">
      <Skeleton className="h-7 w-20" />
      <Skeleton className="mt-1.5 mb-6 h-4 w-lg max-w-full" />
      {Object.entries(SECTIONS).map(([name, height]) => (
        <div key={name} className="grid gap-x-10 gap-y-5 border-t py-8 lg:grid-cols-[15rem_1fr]">
          <Skeleton className="h-5 w-24" />
          <Skeleton className={`max-w-xl ${height}`} />
        </div>
      ))}
    </div>
  );
}
