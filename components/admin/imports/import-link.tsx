import { FolderInput } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";

export function ImportLink({ href }: { href: string }): ReactNode {
  return (
    <Button asChild>
      <Link href={href} prefetch={false}>
        <FolderInput />
        Import
      </Link>
    </Button>
  );
}
