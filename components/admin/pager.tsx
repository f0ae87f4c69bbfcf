import { ArrowRight } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";

/** The way through a list that is read by cursor. Each address is absent at that end. */
export function Pager({ newest, older }: { newest?: string; older?: string | null }): ReactNode {
  if (!newest && !older) return null;
  return (
    <nav aria-label="Pages" className="mt-4 flex">
      {newest && (
        <Button asChild>
          <Link href={newest}>Newest</Link>
        </Button>
      )}
      {older && (
        <Button asChild className="ml-auto">
          <Link href={older}>
            Older
            <ArrowRight />
          </Link>
        </Button>
      )}
    </nav>
  );
}
