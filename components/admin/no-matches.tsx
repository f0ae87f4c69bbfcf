import { SearchX } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";

/** For a list whose search or filters leave nothing. `all` is its address without them. */
export function NoMatches({ noun, all }: { noun: string; all: string }): ReactNode {
  return (
    <EmptyState
      icon={SearchX}
      title={`No ${noun} matches`}
      className="rounded-xl border border-line-strong border-dashed"
      action={
        <Button asChild>
          <Link href={all}>Show all {noun}s</Link>
        </Button>
      }
    >
      Try fewer words, or take a filter off.
    </EmptyState>
  );
}
