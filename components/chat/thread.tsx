import { useChat } from "@ai-sdk/react";
import clsx from "clsx";
import { type ReactNode, useEffect, useRef, useState } from "react";
import type { Stage } from "@/lib/answers/answer";
import { isAppError } from "@/lib/base/errors";
import type { ChatMessage } from "@/lib/conversations/chat-message";
import { Answer } from "./answer";
import { connectChat } from "./connect-chat";
import { Failure } from "./failure";
import type { OpenChat } from "./open-chat";
import { Question, Waiting } from "./question";
import { readAnswer, textOf } from "./read-answer";
import { hasCode } from "./request";
import { wording } from "./wording";

/** A question on its way. `again` asks the last one once more. */
export type Asking = { text: string; again?: boolean };

export type ThreadProps = {
  opened: OpenChat;
  contactUrl: string | null;
  asking: Asking | undefined;
  /** Called with nothing once the answer has come, or has failed. */
  onAsking: (asking?: Asking) => void;
  /** The session has ended, and this question is to be asked in a new one. */
  onRestart: (question: string) => void;
};

const scrollToTop = (turn: HTMLElement | null): void => {
  turn?.closest("[data-scroller]")?.scrollTo({ top: turn.offsetTop });
};

export function Thread({ opened, contactUrl, asking, onAsking, onRestart }: ThreadProps): ReactNode {
  const [stage, setStage] = useState<Stage>("searching");
  const [chat] = useState(() => connectChat(opened, setStage));
  const { messages, status, error, sendMessage, regenerate } = useChat({ chat });
  const sent = useRef<Asking>(undefined);

  useEffect(() => {
    if (!asking || sent.current === asking) return;
    sent.current = asking;
    setStage("searching");
    void (asking.again ? regenerate() : sendMessage({ text: asking.text })).finally(onAsking);
  }, [asking, onAsking, sendMessage, regenerate]);

  const turns = messages.flatMap((question, at) => {
    const next = messages[at + 1];
    return question.role === "user" ? [{ question, answer: next?.role === "assistant" ? next : undefined }] : [];
  });

  function footOf(question: string, answer: ChatMessage | undefined): ReactNode {
    const isWhole = answer && readAnswer(answer).ending;
    if (isWhole) return null;
    if (asking || status === "submitted" || status === "streaming") return <Waiting stage={stage} />;
    if (hasCode(error, "unauthorized"))
      return <Failure message={wording.chat.ended} action={wording.chat.restart} onRetry={() => onRestart(question)} />;
    return <Failure message={reasonFor(error)} onRetry={() => onAsking({ text: question, again: true })} />;
  }

  return (
    <div role="log" aria-label={wording.chat.conversation}>
      {turns.map(({ question, answer }, at) => {
        const isLast = at === turns.length - 1;
        // The last turn fills the view, so that its question can stay at the top while the answer grows below it.
        return (
          <div
            key={question.id}
            ref={isLast ? scrollToTop : undefined}
            className={clsx("space-y-6 pt-6 pb-4", isLast && "min-h-[100cqh]")}
          >
            <Question text={textOf(question)} />
            {answer && <Answer message={answer} contactUrl={contactUrl} />}
            {isLast && footOf(textOf(question), answer)}
          </div>
        );
      })}
    </div>
  );
}

/** The stream's own error part arrives as a plain Error with the server's sentence. Anything else is a broken stream. */
function reasonFor(error: Error | undefined): string {
  return error && (isAppError(error) || error.name === "Error") ? error.message : wording.errors.cutOff;
}
