import clsx from "clsx";
import { CircleStop } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import type { Reply } from "@/lib/answers/answer";
import { hasCode, isAppError } from "@/lib/base/errors";
import {
  type ChatMessage,
  type ChatRequest,
  type Conversation,
  questionMessage,
} from "@/lib/conversations/chat-message";
import { Announcer } from "./announcer";
import { Answer } from "./answer";
import { AnswerActions } from "./answer-actions";
import { useChatting } from "./chatting";
import { Failure } from "./failure";
import { PinnedNotice } from "./pinned-notice";
import { Question } from "./question";
import { readAnswer, readTurns, textOf } from "./read-answer";
import { explain } from "./request";
import { spokenLines } from "./spoken-lines";
import { isDropped, useAnswering } from "./use-answering";
import { useWording } from "./use-wording";
import { Waiting } from "./waiting";

type ThreadProps = {
  conversation: Conversation;
  asking: ChatRequest | undefined;
  /** The answer has come, or has failed. */
  onSettled: () => void;
  onRetry: (request: ChatRequest) => void;
  onReply: (reply: Reply) => void;
  onPerson: () => void;
  /** The session has ended, and this question is to be asked in a new one. */
  onRestart: (question: string) => void;
};

const scrollToTop = (turn: HTMLElement | null): void => {
  turn?.closest("[data-scroller]")?.scrollTo({ top: turn.offsetTop });
};

export function Thread({
  conversation,
  asking,
  onSettled,
  onRetry,
  onReply,
  onPerson,
  onRestart,
}: ThreadProps): ReactNode {
  const wording = useWording();
  const { front, isSignedIn, underAnswer } = useChatting();
  const { messages, stage, error } = useAnswering(conversation, asking, onSettled);
  const [asked, setAsked] = useState(asking);
  if (asking && asking !== asked) setAsked(asking);
  const last = asked ?? conversation.unanswered?.request;
  const turns = readTurns(messages);
  const lastTurn = turns.at(-1);
  const { ending, stopped } = readAnswer(lastTurn?.answer);
  const failed = !asking && !ending && !stopped ? last : undefined;

  useEffect(() => {
    if (!failed || !isDropped(error)) return;
    const retry = (): void => onRetry({ ...failed });
    addEventListener("online", retry);
    return () => removeEventListener("online", retry);
  }, [failed, error, onRetry]);

  function failureOf(request: ChatRequest): ReactNode {
    const retry = (): void => onRetry({ ...request });
    if (hasCode(error, "unauthorized")) {
      if (isSignedIn) return <Failure message={wording.identity.ended} onRetry={retry} />;
      const { ended, restart } = wording.chat;
      return <Failure message={ended} action={restart} onRetry={() => onRestart(request.message)} />;
    }
    if (isAppError(error)) return <Failure message={explain(error, wording)} onRetry={retry} />;
    return (
      <Failure message={asked && isDropped(error) ? wording.errors.cutOff : wording.errors.server} onRetry={retry} />
    );
  }

  function footOf(answer: ChatMessage, question: string, isLast: boolean): ReactNode {
    if (!readAnswer(answer).stopped) return null;
    // Under the same id the server gives the answer that it went on to finish, at no further cost.
    const again = (): void =>
      onRetry({ ...asked, conversationId: conversation.id, questionId: answer.id, message: question });
    return (
      <p className="flex items-start gap-1.5 text-muted text-xs">
        <CircleStop className="mt-px size-3.5 shrink-0" />
        <span>
          {wording.chat.stopped}{" "}
          {isLast && (
            <button
              type="button"
              onClick={again}
              className="rounded-sm font-medium text-accent underline underline-offset-2"
            >
              {wording.retry}
            </button>
          )}
        </span>
      </p>
    );
  }

  const isCurrent = asked && lastTurn?.question.id === questionMessage(asked).id;
  const spoken = isCurrent ? spokenLines(lastTurn, wording) : { urgent: [], polite: [] };
  return (
    <>
      {/* The announcer speaks for it: a live log would repeat whatever is drawn anew, and read out every button. */}
      <div role="log" aria-live="off" aria-label={wording.chat.conversation}>
        {turns.map(({ question, answer, notices }) => {
          const isLast = question === lastTurn?.question;
          const isDanger = readAnswer(answer).ending?.intent === "danger";
          const pinned = notices.map((notice) => <PinnedNotice key={notice.product + notice.text} notice={notice} />);
          // The last turn fills the view, so that its question can stay at the top while the answer grows below it.
          return (
            <div
              key={question.id}
              ref={isLast ? scrollToTop : undefined}
              className={clsx("space-y-5 pt-5 pb-4 @xl:space-y-6 @xl:pt-6", isLast && "min-h-[100cqh] print:min-h-0")}
            >
              <Question text={textOf(question)} />
              {!isDanger && pinned}
              {answer && (
                <Answer
                  message={answer}
                  isLatest={isLast}
                  contactUrl={front.contactUrl}
                  onReply={onReply}
                  onPerson={onPerson}
                >
                  {(mode) => (
                    <AnswerActions answer={answer} given={conversation.feedback?.[answer.id]} onPerson={onPerson}>
                      {mode}
                    </AnswerActions>
                  )}
                </Answer>
              )}
              {isDanger && pinned}
              {answer && underAnswer && readAnswer(answer).ending && underAnswer(answer.id)}
              {answer && footOf(answer, textOf(question), isLast)}
              {isLast && asking && !ending && !stopped && <Waiting stage={stage} />}
              {isLast && failed && failureOf(failed)}
            </div>
          );
        })}
      </div>
      <Announcer topic={asked?.questionId} lines={spoken.polite} />
      <Announcer topic={asked?.questionId} lines={spoken.urgent} isUrgent />
    </>
  );
}
