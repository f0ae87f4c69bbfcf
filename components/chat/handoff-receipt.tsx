import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import type { Handoff } from "@/lib/conversations/chat-message";
import { useWording } from "./use-wording";

type HandoffReceiptProps = {
  handoff: Handoff;
  /** On one line. */
  brief?: boolean;
};

export function HandoffReceipt({ handoff, brief }: HandoffReceiptProps): ReactNode {
  const words = useWording().handoff;
  const title = handoff.state === "open" ? words.sent : words.handled;
  const reference = (
    <>
      {words.reference} <span className="select-all font-semibold tabular-nums">{handoff.reference}</span>
    </>
  );
  if (brief) {
    return (
      <p className="flex flex-wrap items-center gap-x-1.5 rounded-lg bg-success-soft px-3 py-1.5 text-success text-xs">
        <CircleCheck className="size-3.5 shrink-0" />
        <span className="flex-1 whitespace-nowrap font-medium">{title}</span>
        <span>{reference}</span>
      </p>
    );
  }
  return (
    <div className="flex gap-3 rounded-xl bg-success-soft p-4">
      <CircleCheck className="mt-0.5 size-5 shrink-0 text-success" />
      <div className="wrap-anywhere min-w-0 space-y-1">
        <p className="font-semibold text-answer text-success">{title}</p>
        <p>{words.reply(handoff.email ?? handoff.phone ?? "")}</p>
        <p>{reference}</p>
      </div>
    </div>
  );
}
