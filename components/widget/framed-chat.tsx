"use client";

import { type ReactNode, useEffect } from "react";
import { Chat } from "@/components/chat/chat";
import { isComposing } from "@/components/chat/is-composing";
import type { SampleCustomer } from "@/components/chat/persona-picker";
import type { ChatFront } from "@/lib/workspaces/branding/branding";
import { useSite } from "./use-site";

type FramedChatProps = {
  front: ChatFront;
  customers: SampleCustomer[];
  /** The origin of the page around it. */
  site: string;
  /** Part of that page, with nothing to close. */
  isInline: boolean;
};

export function FramedChat({ front, customers, site, isInline }: FramedChatProps): ReactNode {
  const { presence, prompting, report, close } = useSite(front, site);

  // On the window, to come after a card, a dialog or a document, any of which may claim the key first.
  useEffect(() => {
    const closeOnEscape = (event: KeyboardEvent): void => {
      if (event.key === "Escape" && !event.defaultPrevented && !isComposing(event)) close();
    };
    addEventListener("keydown", closeOnEscape);
    return () => removeEventListener("keydown", closeOnEscape);
  }, [close]);

  return (
    <Chat
      key={presence?.customer?.customer?.id}
      front={front}
      customers={customers}
      presence={presence}
      prompting={prompting}
      report={report}
      onClose={isInline ? undefined : close}
    />
  );
}
