import { FileQuestionMark } from "lucide-react";
import type { ReactNode } from "react";
import { EmptyState } from "@/components/ui/empty-state";

export default function NotFound(): ReactNode {
  return (
    <EmptyState icon={FileQuestionMark} heading="h1" title="It is not in this workspace">
      It may have been deleted, or the address may be mistyped.
    </EmptyState>
  );
}
