import { CalendarDays, FileSearch, Headset, ListChecks, type LucideIcon, Package, Quote } from "lucide-react";
import type { ReactNode } from "react";
import type { Reply } from "@/lib/answers/answer";
import type { ChatMessage } from "@/lib/conversations/chat-message";
import { ContactLink } from "./contact-link";
import { PersonButton } from "./person-button";
import { Place } from "./place";
import { QuestionList } from "./question-list";
import { type Run, readAnswer } from "./read-answer";
import { useWording } from "./use-wording";

type AnswerProps = {
  message: ChatMessage;
  contactUrl?: string | null;
  onReply?: (reply: Reply) => void;
  onPerson?: () => void;
  /** Draws the foot of a whole answer, around the line that says which mode answered. */
  children?: (mode: ReactNode) => ReactNode;
};

const MODE_ICONS = { quoted: Quote, written: ListChecks };

const places = (runs: Run[]): ReactNode => runs.map((run) => <Place key={run[0].key} run={run} />);

export function Answer({
  message,
  contactUrl,
  onReply,
  onPerson,
  children: foot = (mode) => mode,
}: AnswerProps): ReactNode {
  const wording = useWording();
  const { main, also, ending, sentences } = readAnswer(message);
  const replies = ending?.replies ?? [];
  const person = onPerson && (
    <div className="mt-3 flex flex-wrap items-center gap-x-4 gap-y-2 empty:hidden">
      <PersonButton variant="primary" onClick={onPerson} />
      <ContactLink url={contactUrl} />
    </div>
  );
  if (ending?.instead) {
    return (
      <article className="rounded-xl border p-4">
        <Card icon={Headset}>
          <div className="text-answer">{places(main)}</div>
          {person}
        </Card>
      </article>
    );
  }
  if (ending?.outcome === "not_found") {
    return (
      <article className="space-y-2">
        <div className="rounded-xl border p-4">
          <Card icon={FileSearch}>
            <h2 className="font-semibold text-answer">{wording.answer.notFound}</h2>
            <div className="mt-0.5 text-muted">
              {places(main)}
              <p>{wording.answer.rephrase}</p>
            </div>
            {person}
          </Card>
        </div>
        {onReply && replies.length > 0 && (
          <>
            <h3 className="pt-2 font-medium text-muted text-xs">{wording.answer.nearest}</h3>
            <QuestionList label={wording.answer.nearest} replies={replies} onReply={onReply} />
          </>
        )}
        {foot(null)}
      </article>
    );
  }
  if (!sentences.length) return null;
  const mode = sentences.some(({ citations }) => citations.length > 0) ? ending?.mode : undefined;
  const ModeIcon = mode && MODE_ICONS[mode];
  return (
    <article className="wrap-anywhere space-y-4 text-answer">
      {places(main)}
      {also.length > 0 && (
        <div className="space-y-4 pt-1">
          <h2 className="flex items-center gap-3 font-medium text-muted text-xs after:flex-1 after:border-t">
            {wording.answer.also}
          </h2>
          {places(also)}
        </div>
      )}
      {onReply && replies.length > 0 && <Choices replies={replies} onReply={onReply} />}
      {ModeIcon &&
        foot(
          <p className="flex gap-1.5 text-muted text-xs">
            <ModeIcon className="mt-px size-3.5 shrink-0" />
            {wording.answer.modes[mode]}
          </p>,
        )}
    </article>
  );
}

function Card({ icon: Icon, children }: { icon: LucideIcon; children: ReactNode }): ReactNode {
  return (
    <div className="flex gap-3.5">
      <span className="grid size-9 shrink-0 place-items-center rounded-lg bg-subtle text-muted">
        <Icon className="size-4.5" />
      </span>
      <div className="wrap-anywhere min-w-0 flex-1 leading-relaxed">{children}</div>
    </div>
  );
}

/** The products or days between which the answer depends. */
function Choices({ replies, onReply }: { replies: Reply[]; onReply: (reply: Reply) => void }): ReactNode {
  return (
    <ul aria-label={useWording().answer.choose} className="flex animate-appear flex-wrap gap-2">
      {replies.map((reply) => {
        const Icon = reply.asOf ? CalendarDays : reply.product ? Package : undefined;
        return (
          <li key={JSON.stringify(reply)}>
            <button
              type="button"
              onClick={() => onReply(reply)}
              className="flex min-h-9 pointer-coarse:min-h-11 items-center gap-2 rounded-xl border border-accent/35 px-3 py-1.5 text-start font-medium text-accent text-sm hover:bg-accent-soft"
            >
              {Icon && <Icon className="size-4 shrink-0" />}
              <bdi>{reply.label}</bdi>
            </button>
          </li>
        );
      })}
    </ul>
  );
}
