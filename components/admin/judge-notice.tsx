import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { WithCode } from "@/components/ui/with-code";
import type { JudgeStatus } from "@/lib/answers/judge/describe-judge";

const STATES = {
  ready: { tone: "success", words: "The judge is at work." },
  waiting: { tone: "accent", words: "The judge is on its way." },
  failed: { tone: "warning", words: "The judge is not in use." },
  off: { tone: "neutral", words: "There is no judge." },
} as const;

export function JudgeNotice({ judge: { state, message } }: { judge: JudgeStatus }): ReactNode {
  const { tone, words } = STATES[state];
  return (
    <Notice tone={tone}>
      <strong className="font-semibold">{words}</strong> <WithCode>{message}</WithCode>
    </Notice>
  );
}
