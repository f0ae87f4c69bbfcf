import { ArrowRight } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";

type PagerProps = {
  newest?: string;
  older?: string | null;
  /** For a list that is not in order of time: the words for `newest` and `older`. */
  labels?: [first: string, next: string];
};

/** The way through a list that is read by cursor. Each address is absent at that end. */
export function Pager({ newest, older, labels = ["Newest", "Older"] }: PagerProps): ReactNode {
  if (!newest && !older) return null;
  return (
    <nav aria-label="Pages" className="mt-4 flex">
      {newest && (
        <Button asChild>
          <Link href={newest}>{labels[0]}</Link>
        </Button>
      )}
      {older && (
        <Button asChild className="ml-auto">
          <Link href={older}>
            {labels[1]}
            <ArrowRight />
          </Link>
        </Button>
      )}
    </nav>
  );
}
