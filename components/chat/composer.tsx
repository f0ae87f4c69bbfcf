import { ArrowUp, SlidersHorizontal, Square } from "lucide-react";
import { type KeyboardEvent, type ReactNode, type Ref, use, useState } from "react";
import { Button } from "@/components/ui/button";
import { MAX_MESSAGE_LENGTH } from "@/lib/conversations/chat-message";
import { ChattingContext } from "./chatting";
import { isComposing } from "./is-composing";
import { PersonButton } from "./person-button";
import { useWording } from "./use-wording";

type ComposerProps = {
  ref?: Ref<HTMLTextAreaElement>;
  /** Given while an answer is on its way. One can go on typing meanwhile, but not send. */
  onStop?: () => void;
  onAsk: (question: string) => void;
  onChoose: () => void;
  onPerson: () => void;
  /** Stands above the field. */
  children?: ReactNode;
};

const TOOL = "px-2! text-xs [&_svg]:size-3.5!";

export function Composer({ ref, onStop, onAsk, onChoose, onPerson, children }: ComposerProps): ReactNode {
  const { chat, choice } = useWording();
  const [draft, setDraft] = useState("");
  const question = draft.trim();
  const over = question.length - MAX_MESSAGE_LENGTH;
  const maySend = !onStop && question !== "" && over <= 0;

  function send(): void {
    if (!maySend) return;
    onAsk(question);
    setDraft("");
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.shiftKey || isComposing(event.nativeEvent)) return;
    event.preventDefault();
    send();
  }

  return (
    <div className="relative mx-auto w-full max-w-2xl px-4 pb-2 @xl:px-6 @xl:pb-2.5 print:hidden">
      <div className="flex flex-col rounded-2xl border border-line-strong bg-panel p-1.5 outline-accent has-[textarea:focus]:outline-2 has-[textarea:focus]:outline-offset-[-1px]">
        {children}
        <textarea
          ref={ref}
          rows={1}
          dir="auto"
          enterKeyHint="send"
          autoComplete="off"
          aria-label={chat.question}
          aria-invalid={over > 0}
          placeholder={chat.placeholder}
          value={draft}
          onChange={(event) => setDraft(event.target.value)}
          onKeyDown={onKeyDown}
          className="field-sizing-content max-h-[min(10rem,30dvh)] w-full resize-none px-2 py-1.5 pointer-coarse:text-base text-answer outline-none placeholder:text-muted"
        />
        <div className="flex items-center gap-0.5">
          {!use(ChattingContext)?.underAnswer && (
            <Button variant="ghost" size="sm" className={`${TOOL} min-w-0 shrink!`} onClick={onChoose}>
              <SlidersHorizontal />
              <span className="truncate">{choice.title}</span>
            </Button>
          )}
          <PersonButton variant="ghost" size="sm" className={TOOL} onClick={onPerson} />
          <Button
            variant="primary"
            size="icon"
            aria-label={onStop ? chat.stop : chat.send}
            aria-disabled={!onStop && !maySend}
            // The second click of a double click on Send must not stop the answer.
            onClick={(event) => event.detail < 2 && (onStop ?? send)()}
            className="ms-auto rounded-xl aria-disabled:opacity-40"
          >
            {onStop ? <Square className="size-3! fill-current" /> : <ArrowUp />}
          </Button>
        </div>
      </div>
      {over > 0 && (
        <p role="alert" className="mt-2 text-center text-danger text-xs">
          {chat.tooLong(over)}
        </p>
      )}
      <p className="mt-2 text-balance text-center text-muted text-xs">{chat.caution}</p>
    </div>
  );
}
