import { LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import type { Stage } from "@/lib/answers/answer";
import { useWording } from "./use-wording";

export type WaitingStage = Stage | "reconnecting";

export function Question({ text }: { text: string }): ReactNode {
  const wording = useWording();
  return (
    <div className="relative ms-auto w-fit max-w-[85%] rounded-2xl rounded-ee-md bg-subtle px-4 py-2.5 text-answer">
      <span className="sr-only">{wording.chat.you}</span>
      <p dir="auto" className="wrap-anywhere whitespace-pre-wrap">
        {text}
      </p>
    </div>
  );
}

export function Waiting({ stage }: { stage: WaitingStage }): ReactNode {
  const wording = useWording();
  return (
    <p className="flex items-center gap-2 text-muted">
      <LoaderCircle className="size-4 animate-spin" />
      {wording.chat.stages[stage]}…
    </p>
  );
}
