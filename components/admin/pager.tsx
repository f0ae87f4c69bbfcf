import { ArrowRight } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";

type PagerProps = {
  first?: string;
  next?: string | null;
  /** For a list that is not in order of time: the words for `first` and `next`. */
  labels?: [first: string, next: string];
};

/** The way through a list that is read by cursor. Each address is absent at that end. */
export function Pager({ first, next, labels = ["Newest", "Older"] }: PagerProps): ReactNode {
  if (!first && !next) return null;
  return (
    <nav aria-label="Pages" className="mt-4 flex">
      {first && (
        <Button asChild>
          <Link href={first}>{labels[0]}</Link>
        </Button>
      )}
      {next && (
        <Button asChild className="ml-auto">
          <Link href={next}>
            {labels[1]}
            <ArrowRight />
          </Link>
        </Button>
      )}
    </nav>
  );
}
