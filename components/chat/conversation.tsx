import { type ReactNode, useCallback, useEffect, useEffectEvent, useRef, useState } from "react";
import type { Reply } from "@/lib/answers/answer";
import type { ChatRequest, Handoff } from "@/lib/conversations/chat-message";
import { useChatting } from "./chatting";
import { Chosen } from "./chosen";
import { Composer } from "./composer";
import { Failure } from "./failure";
import { HandoffReceipt } from "./handoff-receipt";
import { newId } from "./new-id";
import { OnDemand } from "./on-demand";
import type { OpenChat } from "./open-chat";
import { Question } from "./question";
import type { Choice, Seat } from "./remembered";
import { useLoad } from "./use-load";
import { useWording } from "./use-wording";
import { Waiting } from "./waiting";
import { Welcome } from "./welcome";

/** What the site around the widget asks for. The chat reports each wish as met, so that none is met twice. */
export type Prompting = {
  product: string | undefined;
  question: { text: string } | undefined;
  wantsFocus: boolean;
  onAsked: () => void;
  onFocused: () => void;
};

type ConversationProps = {
  opened: OpenChat;
  /** Asked at once. */
  question?: string;
  prompting?: Prompting;
  /** Whether the button that led here has gone, so that the keyboard needs a new place. */
  takesFocus: boolean;
  onAsk: () => void;
  onKeep: (seat: Seat) => void;
  onRestart: (question: string) => void;
};

/** The AI SDK is most of the chat's script, and is not needed until there is a question. */
const importThread = (): Promise<typeof import("./thread")> => import("./thread");

export function Conversation({ opened, question, prompting, takesFocus, ...handlers }: ConversationProps): ReactNode {
  const wording = useWording();
  const { front, session, client, report } = useChatting();
  const { id, messages, unanswered } = opened.conversation;
  const [asking, setAsking] = useState(unanswered?.state === "being_made" ? unanswered.request : undefined);
  const [begun, setBegun] = useState(messages.length > 0 || unanswered !== undefined);
  const [handoff, setHandoff] = useState(opened.conversation.handoff);
  const [hasMore, setHasMore] = useState(messages.length > 0);
  const [sheet, setSheet] = useState<"choice" | "handoff">();
  const [choice, setChoice] = useChoice(opened.choice, prompting?.product);
  const input = useRef<HTMLTextAreaElement>(null);
  const scroller = useRef<HTMLDivElement>(null);
  const { value: loaded, error, reload } = useLoad(useCallback(async () => (begun ? importThread() : null), [begun]));
  // Without the status the welcome only lacks its notices, which also come with each answer.
  const { value: status } = useLoad(
    useCallback(
      async (signal) => (begun ? undefined : client.status(choice.product, signal)),
      [begun, client, choice.product],
    ),
  );

  /** On a phone, focusing the field would cover the answer with the keyboard. */
  const placeFocus = useCallback(() => {
    (matchMedia("(pointer: fine)").matches ? input : scroller).current?.focus({ preventScroll: true });
  }, []);

  function send(request: ChatRequest): void {
    setAsking(request);
    setBegun(true);
    setHasMore(true);
    handlers.onAsk();
    if (document.hasFocus()) placeFocus();
  }

  function ask(message: string, about: Choice = choice): void {
    handlers.onKeep({ conversationId: id, choice: about });
    send({ conversationId: id, questionId: newId(), message, language: wording.language, ...about });
  }

  function choose(next: Choice): void {
    setChoice(next);
    handlers.onKeep({ choice: next });
  }

  function reply({ question: message, product = choice.product, asOf = choice.asOf }: Reply): void {
    if (asking) return;
    setChoice({ product, asOf });
    ask(message, { product, asOf });
  }

  function confirm(sent: Handoff): void {
    if (sent.id !== handoff?.id) report({ name: "handoff", detail: { reference: sent.reference } });
    setHandoff(sent);
    setHasMore(false);
    handlers.onKeep({ conversationId: id });
  }

  const met = useRef<object | string>(undefined);
  const meet = useEffectEvent((wanted: string | { text: string }) => {
    if (met.current === wanted) return;
    met.current = wanted;
    ask(typeof wanted === "string" ? wanted : wanted.text);
    if (typeof wanted !== "string") prompting?.onAsked();
  });
  const waiting = (begun ? undefined : question) ?? (asking ? undefined : prompting?.question);
  useEffect(() => void (waiting && meet(waiting)), [waiting]);

  useEffect(() => void (takesFocus && placeFocus()), [takesFocus, placeFocus]);
  const { wantsFocus, onFocused } = prompting ?? {};
  useEffect(() => {
    if (!wantsFocus) return;
    placeFocus();
    onFocused?.();
  }, [wantsFocus, onFocused, placeFocus]);

  const offerPerson = (): void => setSheet("handoff");
  return (
    <>
      <div
        ref={scroller}
        data-scroller
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
        tabIndex={0}
        className="relative min-h-0 flex-1 overflow-y-auto overscroll-contain outline-offset-[-2px] pointer-coarse:outline-none [container-type:size] [scrollbar-width:thin] print:flex-none print:overflow-visible print:[container-type:inline-size]"
      >
        <div className="mx-auto max-w-2xl px-4 @xl:px-6">
          {!begun && <Welcome look={front} status={status} onAsk={(text) => ask(text)} onPerson={offerPerson} />}
          {loaded && (
            <loaded.Thread
              conversation={opened.conversation}
              asking={asking}
              onSettled={() => setAsking(undefined)}
              onRetry={send}
              onReply={reply}
              onPerson={offerPerson}
              onRestart={handlers.onRestart}
            />
          )}
          {begun && !loaded && (
            <div className="space-y-5 pt-5 @xl:space-y-6 @xl:pt-6">
              {asking && <Question text={asking.message} />}
              {error ? (
                <Failure message={wording.errors.offline} onRetry={reload} />
              ) : (
                asking && <Waiting stage="searching" />
              )}
            </div>
          )}
        </div>
        <div className="pointer-events-none sticky bottom-0 -mt-4 h-4 bg-linear-to-t from-panel print:hidden" />
      </div>
      {handoff && (
        <div className="mx-auto w-full max-w-2xl px-4 pb-2 @xl:px-6">
          <HandoffReceipt brief handoff={handoff} />
        </div>
      )}
      <Composer
        ref={input}
        onAsk={(text) => ask(text)}
        onStop={asking && (() => loaded && setAsking(undefined))}
        onChoose={() => setSheet("choice")}
        onPerson={offerPerson}
      >
        <Chosen
          choice={choice}
          signedDay={session.customer?.asOf}
          onChoose={(next) => {
            choose(next);
            placeFocus();
          }}
        />
      </Composer>
      {sheet && (
        <OnDemand key={sheet} onClose={() => setSheet(undefined)}>
          {({ ChoiceSheet, HandoffSheet }, onClose) =>
            sheet === "choice" ? (
              <ChoiceSheet choice={choice} onChoose={choose} onClose={onClose} />
            ) : (
              <HandoffSheet
                conversationId={id}
                handoff={handoff}
                hasMore={hasMore}
                onSent={confirm}
                onClose={onClose}
              />
            )
          }
        </OnDemand>
      )}
    </>
  );
}

/** The page's product takes the place of the one before, whenever the page names another. */
function useChoice(kept: Choice | undefined, pageProduct: string | undefined): [Choice, (choice: Choice) => void] {
  const [choice, setChoice] = useState<Choice>({ ...kept, product: pageProduct ?? kept?.product });
  const [seen, setSeen] = useState(pageProduct);
  if (seen !== pageProduct) {
    setSeen(pageProduct);
    setChoice({ ...choice, product: pageProduct });
  }
  return [choice, setChoice];
}
