import { Megaphone, ThumbsDown, ThumbsUp } from "lucide-react";
import type { ReactNode } from "react";
import { INTENT_NAMES } from "@/components/admin/answers/wording";
import { Moment } from "@/components/admin/moment";
import { countOf, formatDay, nameLabel } from "@/components/admin/wording";
import type { TranscriptEntry } from "@/lib/conversations/handoffs/describe-handoff";

const REASONS = {
  wrong: "Wrong",
  incomplete: "Incomplete",
  unclear: "Unclear",
  irrelevant: "Not what they asked",
  other: "Another reason",
};

function statusOf({ answer, instead, stopped }: TranscriptEntry): string {
  if (stopped) return "Stopped by the customer";
  if (!answer) return "No answer was given";
  if (instead === "paused") return "The assistant was paused";
  if (instead)
    return answer.intent === "question" ? "Left to a person" : `Left to a person · ${INTENT_NAMES[answer.intent]}`;
  if (answer.outcome !== "answered") return answer.outcome === "clarify" ? "Asked back" : "Not in the documents";
  if (!answer.citations.length) return "Assistant";
  return answer.mode === "quoted" ? "Quoted answer" : "Written answer";
}

type TranscriptProps = {
  entries: TranscriptEntry[];
  timeZone: string;
  /** Stands under each reply. */
  footOf?: (entry: TranscriptEntry) => ReactNode;
};

export function Transcript({ entries, timeZone, footOf }: TranscriptProps): ReactNode {
  return (
    <ol aria-label="Transcript" className="flex flex-col gap-8">
      {entries.map((entry) => (
        <li key={entry.id} className="wrap-anywhere flex flex-col gap-3">
          <div className="flex flex-col items-end gap-1">
            <p
              dir="auto"
              className="max-w-[85%] whitespace-pre-wrap rounded-2xl rounded-br-md bg-subtle px-3.5 py-2 text-answer"
            >
              {entry.question}
            </p>
            <p className="text-muted text-xs">
              {entry.product && `About ${entry.product} · `}
              {entry.asOf && `As of ${formatDay(entry.asOf)} · `}
              <Moment at={entry.askedAt} timeZone={timeZone} />
            </p>
          </div>
          <Reply entry={entry} />
          {footOf?.(entry)}
        </li>
      ))}
    </ol>
  );
}

function Reply({ entry }: { entry: TranscriptEntry }): ReactNode {
  const { answer, notices, feedback } = entry;
  const Thumb = feedback?.rating === "up" ? ThumbsUp : ThumbsDown;
  return (
    <>
      {notices.map(({ product, text }) => (
        <p key={product + text} className="flex gap-2.5 rounded-lg bg-warning-soft px-3 py-2.5 text-warning">
          <Megaphone className="mt-0.5 size-4 shrink-0" />
          <span dir="auto">
            <b className="font-medium">{product}:</b> {text}
          </span>
        </p>
      ))}
      <div>
        <p className="mb-1 font-medium text-muted text-xs">{statusOf(entry)}</p>
        <p dir="auto" className="max-w-[68ch] whitespace-pre-wrap text-answer">
          {answer?.text}
        </p>
      </div>
      {answer && answer.citations.length > 0 && (
        <details className="rounded-lg border">
          <summary className="px-3 py-2 text-muted">{countOf(answer.citations.length, "citation")}</summary>
          <ul className="divide-y border-t">
            {answer.citations.map(({ index, title, edition, label, page, quote, url }) => (
              <li key={index} className="px-3 py-2.5">
                <a
                  href={url.replace(/^https?:\/\/[^/]+/, "")}
                  target="_blank"
                  rel="noreferrer"
                  className="font-medium text-accent text-xs hover:underline"
                >
                  {label && `${nameLabel(label)} · `}
                  {title}, edition {edition.number}
                  {page && `, page ${page}`}
                </a>
                <blockquote dir="auto" className="mt-1 font-serif text-answer">
                  {quote}
                </blockquote>
              </li>
            ))}
          </ul>
        </details>
      )}
      {feedback && (
        <p className="flex gap-2 text-muted">
          <Thumb className="mt-0.5 size-4 shrink-0" />
          <span>
            <b className="font-medium text-ink">{feedback.rating === "up" ? "Helpful" : "Not helpful"}</b>
            {feedback.reason && ` · ${REASONS[feedback.reason]}`}
            {feedback.comment && (
              <span dir="auto" className="block whitespace-pre-wrap">
                {feedback.comment}
              </span>
            )}
          </span>
        </p>
      )}
    </>
  );
}
