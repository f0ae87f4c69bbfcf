import { FileQuestionMark } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";

export default function NotFound(): ReactNode {
  const home = (
    <Button asChild>
      <Link href="/">Go to the start</Link>
    </Button>
  );
  return (
    <main className="grid min-h-dvh place-items-center">
      <EmptyState icon={FileQuestionMark} heading="h1" title="There is no such page" action={home}>
        The address may be mistyped, or the page may belong to a workspace that you are not in.
      </EmptyState>
    </main>
  );
}
