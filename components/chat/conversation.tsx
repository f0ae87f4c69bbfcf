import { type ReactNode, useCallback, useEffect, useRef, useState } from "react";
import type { Storefront } from "@/lib/access/find-workspace";
import { Composer } from "./composer";
import { Failure } from "./failure";
import type { OpenChat } from "./open-chat";
import { Question, Waiting } from "./question";
import { remember } from "./remembered";
import type { Asking } from "./thread";
import { useLoad } from "./use-load";
import { Welcome } from "./welcome";
import { wording } from "./wording";

type ConversationProps = {
  storefront: Storefront;
  opened: OpenChat;
  /** Asked at once. */
  question?: string;
  /** Whether the button that led here has gone, so that the keyboard needs a new place. */
  takesFocus: boolean;
  onRestart: (question: string) => void;
};

/** The AI SDK is most of the chat's script, and is not needed until there is a question. */
const importThread = (): Promise<typeof import("./thread")> => import("./thread");

export function Conversation({ storefront, opened, question, takesFocus, onRestart }: ConversationProps): ReactNode {
  const [asking, setAsking] = useState<Asking | undefined>(question ? { text: question } : undefined);
  const [begun, setBegun] = useState(opened.messages.length > 0 || question !== undefined);
  const input = useRef<HTMLTextAreaElement>(null);
  const scroller = useRef<HTMLDivElement>(null);
  const { value: loaded, error, reload } = useLoad(useCallback(async () => (begun ? importThread() : null), [begun]));

  /** On a phone, focusing the field would cover the answer with the keyboard. */
  const placeFocus = useCallback(() => {
    (matchMedia("(pointer: fine)").matches ? input : scroller).current?.focus({ preventScroll: true });
  }, []);

  useEffect(() => {
    if (takesFocus) placeFocus();
  }, [takesFocus, placeFocus]);

  useEffect(() => {
    const { persona, session, conversationId } = opened;
    if (asking) remember(storefront.slug, persona, { session, conversationId });
  }, [asking, opened, storefront.slug]);

  function ask(next?: Asking): void {
    setAsking(next);
    if (!next) return;
    setBegun(true);
    placeFocus();
  }

  return (
    <>
      <div
        ref={scroller}
        data-scroller
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
        tabIndex={0}
        className="relative min-h-0 flex-1 overflow-y-auto overscroll-contain outline-offset-[-2px] pointer-coarse:outline-none [container-type:size]"
      >
        <div className="mx-auto max-w-2xl px-4 sm:px-6">
          {!begun && <Welcome starters={storefront.starters} onAsk={(text) => ask({ text })} />}
          {loaded && (
            <loaded.Thread
              opened={opened}
              contactUrl={storefront.contactUrl}
              asking={asking}
              onAsking={ask}
              onRestart={onRestart}
            />
          )}
          {begun && !loaded && (
            <div className="space-y-6 pt-6">
              {asking && <Question text={asking.text} />}
              {error ? (
                <Failure message={wording.errors.offline} onRetry={reload} />
              ) : (
                asking && <Waiting stage="searching" />
              )}
            </div>
          )}
        </div>
        <div className="pointer-events-none sticky bottom-0 -mt-4 h-4 bg-linear-to-t from-panel" />
      </div>
      <Composer
        ref={input}
        busy={asking !== undefined}
        onAsk={(text) => ask({ text })}
        onType={() => void importThread().catch(() => {})}
      />
    </>
  );
}
