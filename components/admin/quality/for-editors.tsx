import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { EmptyState } from "@/components/ui/empty-state";

export function ForEditors(): ReactNode {
  return (
    <EmptyState icon={Lock} heading="h1" title="Saving questions is for editors and owners">
      Ask an owner of this workspace if you need it.
    </EmptyState>
  );
}
