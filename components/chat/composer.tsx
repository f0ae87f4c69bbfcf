import { ArrowUp } from "lucide-react";
import { type KeyboardEvent, type ReactNode, type Ref, useState } from "react";
import { Button } from "@/components/ui/button";
import { MAX_MESSAGE_LENGTH } from "@/lib/conversations/chat-message";
import { wording } from "./wording";

type ComposerProps = {
  ref: Ref<HTMLTextAreaElement>;
  /** One can go on typing meanwhile, but not send. */
  busy: boolean;
  onAsk: (question: string) => void;
  onType: () => void;
};

/** Safari ends the composition before the Enter that confirms it, and gives it away only by this key code. */
const COMPOSING = 229;

export function Composer({ ref, busy, onAsk, onType }: ComposerProps): ReactNode {
  const [draft, setDraft] = useState("");
  const question = draft.trim();
  const over = question.length - MAX_MESSAGE_LENGTH;
  const maySend = !busy && question !== "" && over <= 0;

  function send(event: { preventDefault: () => void }): void {
    event.preventDefault();
    if (!maySend) return;
    onAsk(question);
    setDraft("");
  }

  function onKeyDown(event: KeyboardEvent): void {
    const isComposing = event.nativeEvent.isComposing || event.keyCode === COMPOSING;
    if (event.key === "Enter" && !event.shiftKey && !isComposing) send(event);
  }

  return (
    <form onSubmit={send} className="mx-auto w-full max-w-2xl px-4 pb-2.5 sm:px-6">
      <div className="flex items-end gap-2 rounded-2xl border border-line-strong bg-panel p-1.5 outline-accent has-[textarea:focus]:outline-2 has-[textarea:focus]:outline-offset-[-1px]">
        <textarea
          ref={ref}
          rows={1}
          dir="auto"
          enterKeyHint="send"
          aria-label={wording.chat.question}
          aria-invalid={over > 0}
          placeholder={wording.chat.placeholder}
          value={draft}
          onChange={(event) => {
            setDraft(event.target.value);
            onType();
          }}
          onKeyDown={onKeyDown}
          className="field-sizing-content max-h-40 min-w-0 flex-1 resize-none self-center px-2.5 py-1.5 text-base outline-none placeholder:text-muted sm:text-answer"
        />
        <Button
          type="submit"
          variant="primary"
          size="icon"
          aria-label={wording.chat.send}
          aria-disabled={!maySend}
          className="m-0.5 rounded-xl aria-disabled:opacity-40"
        >
          <ArrowUp />
        </Button>
      </div>
      {over > 0 && (
        <p role="alert" className="mt-2 text-center text-danger text-xs">
          {wording.chat.tooLong(over)}
        </p>
      )}
      <p className="mt-2 text-balance text-center text-muted text-xs">{wording.chat.caution}</p>
    </form>
  );
}
