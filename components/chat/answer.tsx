import clsx from "clsx";
import { FileSearch, ListChecks, MessagesSquare, Quote } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { StanceBadge } from "@/components/viewer/stance-badge";
import type { ChatMessage } from "@/lib/conversations/chat-message";
import { type Run, readAnswer } from "./read-answer";
import { Sentences } from "./sentences";
import { wording } from "./wording";

const MODE_ICONS = { quoted: Quote, written: ListChecks };

export function Answer({ message, contactUrl }: { message: ChatMessage; contactUrl: string | null }): ReactNode {
  const { main, also, ending } = readAnswer(message);
  const places = (runs: Run[]): ReactNode => runs.map((run) => <Place key={run[0].key} run={run} />);
  if (ending?.outcome === "not_found") return <NotFound contactUrl={contactUrl}>{places(main)}</NotFound>;
  if (!main.length && !also.length) return null;
  const mode = main.flat().some(({ citations }) => citations.length > 0) ? ending?.mode : undefined;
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
      {ModeIcon && (
        <p className="flex items-center gap-1.5 text-muted text-xs">
          <ModeIcon className="size-3.5 shrink-0" />
          {wording.answer.modes[mode]}
        </p>
      )}
    </article>
  );
}

/** A document's own words are set in the serif, under the name of the document that says them. */
function Place({ run }: { run: Run }): ReactNode {
  const [{ quoted, excluded, reason, deleted }] = run;
  if (!quoted || deleted) {
    return (
      <div className="animate-appear space-y-2">
        <Sentences sentences={run} />
      </div>
    );
  }
  const source = run.flatMap(({ sources }) => sources).find(Boolean);
  const why = excluded && reason === "excludes" ? undefined : reason;
  return (
    <figure className={clsx("animate-appear border-s-2 ps-4", excluded ? "border-danger/50" : "border-line-strong")}>
      <figcaption className="mb-1.5 flex flex-wrap items-center gap-x-2 gap-y-1 text-muted text-xs">
        {excluded && <StanceBadge stance="excluded" />}
        {why && (
          <Badge tone={why === "warns" || why === "amends" ? "warning" : "neutral"}>
            {wording.answer.reasons[why]}
          </Badge>
        )}
        {source && <span>{[source.title, source.page && wording.page(source.page)].filter(Boolean).join(" · ")}</span>}
      </figcaption>
      <blockquote className="space-y-1.5 font-serif text-base leading-relaxed">
        <Sentences sentences={run} />
      </blockquote>
    </figure>
  );
}

function NotFound({ contactUrl, children }: { contactUrl: string | null; children: ReactNode }): ReactNode {
  return (
    <article className="flex gap-3.5 rounded-xl border p-4">
      <span className="grid size-9 shrink-0 place-items-center rounded-lg bg-subtle text-muted">
        <FileSearch className="size-4.5" />
      </span>
      <div className="wrap-anywhere min-w-0 leading-relaxed">
        <h2 className="font-semibold text-answer">{wording.answer.notFound}</h2>
        <div className="mt-0.5 text-muted">
          {children}
          <p>{contactUrl ? wording.answer.rephraseOrContact : wording.answer.rephrase}</p>
        </div>
        {contactUrl && (
          <Button asChild className="mt-3">
            <a href={contactUrl} target={contactUrl.startsWith("http") ? "_blank" : undefined} rel="noreferrer">
              <MessagesSquare />
              {wording.answer.contact}
            </a>
          </Button>
        )}
      </div>
    </article>
  );
}
