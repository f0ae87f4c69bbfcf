import { type ReactNode, useState } from "react";
import { HandoffReceipt } from "@/components/chat/handoff-receipt";
import { useWording } from "@/components/chat/use-wording";
import { Button } from "@/components/ui/button";
import type { Handoff } from "@/lib/conversations/chat-message";
import { HandoffForm } from "./handoff-form";
import { Sheet } from "./sheet";

type HandoffSheetProps = {
  conversationId: string;
  handoff: Handoff | undefined;
  /** Whether questions may have been asked since it was sent. */
  hasMore: boolean;
  onSent: (handoff: Handoff) => void;
  onClose: () => void;
};

const takeFocus = (element: HTMLElement | null): void => element?.focus();

/** While a hand-off is open this confirms it, and does not ask for another. */
export function HandoffSheet({ conversationId, handoff, hasMore, onSent, onClose }: HandoffSheetProps): ReactNode {
  const words = useWording().handoff;
  const [isChanging, setIsChanging] = useState(false);
  const confirmed = handoff?.state === "open" && !isChanging ? handoff : undefined;

  function confirm(sent: Handoff): void {
    setIsChanging(false);
    onSent(sent);
  }

  return (
    <Sheet title={words.title} description={confirmed ? undefined : words.description} onClose={onClose}>
      {confirmed ? (
        <>
          <div ref={takeFocus} tabIndex={-1} className="outline-none">
            <HandoffReceipt handoff={confirmed} />
          </div>
          {hasMore && (
            <Button className="mt-3 w-full" onClick={() => setIsChanging(true)}>
              {words.sendRest}
            </Button>
          )}
          <div className="mt-5 flex justify-end gap-2">
            <Button onClick={() => setIsChanging(true)}>{words.change}</Button>
            <Button variant="primary" onClick={onClose}>
              {words.done}
            </Button>
          </div>
        </>
      ) : (
        <HandoffForm conversationId={conversationId} earlier={handoff} onSent={confirm} />
      )}
    </Sheet>
  );
}
