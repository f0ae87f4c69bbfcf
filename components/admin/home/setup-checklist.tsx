import clsx from "clsx";
import { Check } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/forms/action-button";
import type { Outcome } from "@/components/admin/forms/outcome";
import { Button } from "@/components/ui/button";
import { Progress } from "@/components/ui/progress";
import type { Checklist, ChecklistChoice } from "@/lib/insights/home/checklist";

type Step = {
  title: string;
  isDone: boolean;
  /** Why the step matters while it is open, and what it came to once it is done. */
  text: string;
  link: { label: string; path: string };
  /** A second way to finish the step. */
  alternative?: { label: string; choice: ChecklistChoice };
  /** A page that is worth a visit first, but is not needed to finish the step. */
  optional?: Step["link"];
};

const DOCUMENTS: Record<Checklist["documents"], string> = {
  none: "Every answer comes from your own policies, manuals and help pages.",
  reading: "Your documents are being read. This step ticks when the first is ready.",
  private: "None is public yet, so visitors who are not signed in get no answers.",
  ready: "Your documents are ready to answer from.",
};

const MODEL: Record<Checklist["model"], string> = {
  none: "With a model, customers get a short written answer. Without one, they get quotes from your documents.",
  testing: "Your model is in its trial. This step ticks when it passes.",
  failed: "Your model did not pass its trial. See why, or go on without one.",
  skipped: "Skipped. Customers get quotes from your documents.",
  ready: "Your model passed its trial.",
};

const HAND_OFFS: Record<Checklist["handOffs"], string> = {
  none: "Customers can ask for a person. Your team can answer in the inbox here, by email or in your help desk.",
  unmailed: "Hand-offs cannot reach your mailbox until an owner sets up mail.",
  inbox: "Your team answers in the inbox. Customers who have left the chat hear of a reply only once mail is set up.",
  forwarded: "They go to your help desk, and to the inbox.",
};

function stepsOf({ documents, model, isTried, handOffs, allowedSites, loadedSite }: Checklist): Step[] {
  const [firstSite, ...otherSites] = allowedSites;
  return [
    {
      title: "Add your documents",
      isDone: documents === "ready" || documents === "private",
      text: DOCUMENTS[documents],
      link: { label: documents === "reading" ? "See progress" : "Add documents", path: "documents" },
    },
    {
      title: "Connect an AI model",
      isDone: model === "ready" || model === "skipped",
      text: MODEL[model],
      link: { label: model === "none" ? "Connect a model" : "See the trial", path: "model" },
      alternative: { label: "Skip for now", choice: "no-model" },
    },
    {
      title: "Try it",
      isDone: isTried,
      text: isTried
        ? "You have asked your first question."
        : "See what a visitor will be told, before any visitor does.",
      link: { label: "Ask a question", path: "ask?as=visitor" },
    },
    {
      title: "Say who gets hand-offs",
      isDone: handOffs === "inbox" || handOffs === "forwarded",
      text: HAND_OFFS[handOffs],
      link:
        handOffs === "unmailed"
          ? { label: "Set up mail", path: "mail" }
          : { label: "Set up hand-offs", path: "assistant/hand-offs" },
      alternative: { label: "Use the inbox", choice: "inbox-only" },
    },
    {
      title: "Allow your site",
      isDone: Boolean(firstSite ?? loadedSite),
      text: firstSite
        ? `The chat may open on ${firstSite}${otherSites.length ? ` and ${otherSites.length} more` : ""}.`
        : "The chat opens only on the sites that you list, so nobody else can embed it.",
      link: { label: "Allow a site", path: "widget/install" },
    },
    {
      title: "Embed the widget",
      isDone: loadedSite !== null,
      text: loadedSite
        ? `The chat has been opened on ${loadedSite}.`
        : "One line of HTML puts the chat on your site. This step ticks when the chat is first opened there.",
      link: { label: "Get the snippet", path: "widget/install#snippet" },
      optional: { label: "Set logo and colour", path: "widget" },
    },
  ];
}

export function isComplete(checklist: Checklist): boolean {
  return stepsOf(checklist).every(({ isDone }) => isDone);
}

type Choose = (choice: ChecklistChoice) => Promise<Outcome>;

export function SetupChecklist({
  slug,
  checklist,
  choose,
}: {
  slug: string;
  checklist: Checklist;
  choose: Choose;
}): ReactNode {
  const steps = stepsOf(checklist);
  const next = steps.find(({ isDone }) => !isDone);
  const done = steps.filter(({ isDone }) => isDone).length;
  const hide = choose.bind(null, "hidden");
  if (!next) {
    return (
      <section aria-labelledby="checklist" className="flex flex-wrap items-center gap-3 rounded-xl bg-success-soft p-4">
        <span className="grid size-9 shrink-0 place-items-center rounded-full bg-success text-panel">
          <Check className="size-5" />
        </span>
        <div className="min-w-0 flex-1 basis-48">
          <h2 id="checklist" className="font-semibold text-success">
            Your assistant is live
          </h2>
          <p className="wrap-anywhere">Set-up is done, and the chat is on {checklist.loadedSite}.</p>
        </div>
        <ActionButton action={hide}>Dismiss</ActionButton>
      </section>
    );
  }
  return (
    <section aria-labelledby="checklist">
      <div className="mb-3 flex items-center gap-3">
        <h2 id="checklist" className="mr-auto font-semibold">
          Get ready to go live
        </h2>
        <p className="text-muted tabular-nums">
          {done} of {steps.length} done
        </p>
        <Progress label="Set-up steps done" value={done / steps.length} className="w-16 sm:w-32" />
      </div>
      <ol className="divide-y rounded-xl border">
        {steps.map((step, at) => (
          <StepRow key={step.title} {...{ slug, step, choose }} number={at + 1} isNext={step === next} />
        ))}
      </ol>
      <div className="mt-2 flex flex-wrap justify-end">
        <ActionButton variant="ghost" size="sm" action={hide}>
          Hide this checklist for good
        </ActionButton>
      </div>
    </section>
  );
}

type StepRowProps = { slug: string; step: Step; number: number; isNext: boolean; choose: Choose };

function StepRow({ slug, step, number, isNext, choose }: StepRowProps): ReactNode {
  const { title, isDone, text, link, alternative, optional } = step;
  const href = `/admin/${slug}/${link.path}`;
  return (
    <li className="grid grid-cols-[auto_minmax(0,1fr)] items-center gap-x-3 gap-y-2.5 px-4 py-3.5 lg:grid-cols-[auto_minmax(0,1fr)_auto]">
      <span
        aria-hidden
        className={clsx(
          "grid size-7 place-items-center rounded-full font-medium text-xs tabular-nums max-lg:self-start",
          isDone ? "bg-success-soft text-success" : isNext ? "bg-accent-soft text-accent" : "border text-muted",
        )}
      >
        {isDone ? <Check className="size-4" /> : number}
      </span>
      <div>
        <h3 className="font-medium">
          {isDone ? (
            <Link href={href} prefetch={false} className="rounded text-muted hover:text-ink hover:underline">
              {title}
              <span className="sr-only"> (done)</span>
            </Link>
          ) : (
            title
          )}
        </h3>
        <p className="wrap-anywhere text-muted">{text}</p>
      </div>
      {!isDone && (
        <div className="flex flex-wrap gap-x-1 gap-y-2 max-lg:col-start-2 lg:flex-row-reverse">
          <Button asChild size="sm" variant={isNext ? "primary" : "secondary"} className="lg:w-36">
            <Link href={href} prefetch={false}>
              {link.label}
            </Link>
          </Button>
          {alternative && (
            <ActionButton size="sm" variant="ghost" action={choose.bind(null, alternative.choice)}>
              {alternative.label}
            </ActionButton>
          )}
          {optional && (
            <Button asChild size="sm" variant="ghost">
              <Link href={`/admin/${slug}/${optional.path}`} prefetch={false}>
                {optional.label}
              </Link>
            </Button>
          )}
        </div>
      )}
    </li>
  );
}
