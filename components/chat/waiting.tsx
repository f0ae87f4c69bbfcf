import { LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import type { Stage } from "@/lib/answers/answer";
import { useWording } from "./use-wording";

export type WaitingStage = Stage | "reconnecting";

export function Waiting({ stage }: { stage: WaitingStage }): ReactNode {
  const wording = useWording();
  return (
    <p className="flex items-center gap-2 text-muted">
      <LoaderCircle className="size-4 animate-spin" />
      {wording.chat.stages[stage]}…
    </p>
  );
}
