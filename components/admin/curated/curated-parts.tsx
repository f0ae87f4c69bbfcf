import { TriangleAlert } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { AudienceBadges } from "@/components/admin/audience/audience-badges";
import { ActionButton } from "@/components/admin/forms/action-button";
import type { Outcome } from "@/components/admin/forms/outcome";
import { MarkedWords } from "@/components/admin/impact/marked-words";
import { LINK } from "@/components/admin/text/link-classes";
import { Badge } from "@/components/ui/badge";
import { Notice } from "@/components/ui/notice";
import { diffWords } from "@/lib/clauses/compare/diff-words";
import type { Curated, CuratedState, Ground } from "@/lib/insights/curated/curated";
import { nameSupportingClause, supportingClauseAddress } from "./supporting-clause";
import { TROUBLES } from "./wording";

type PartProps = { slug: string; curated: Curated };

const FAULTS: Partial<Record<CuratedState, string>> = {
  failed: "This text could not be published. Open its document to see why, or save to try again.",
  replaced:
    "This text is not in use, because its document was replaced by an upload or rolled back. Save to use this text again.",
};

function faultOf({ state, isUntitled, isCustomersWords }: Curated): string | undefined {
  if (FAULTS[state]) return FAULTS[state];
  if (isUntitled)
    return "Its question was a customer’s words, and was erased with them. Write a new question. Until then, only the other ways to ask it are matched.";
  if (isCustomersWords)
    return "Its question repeats what a customer asked, and other customers see it. Put it in your own words, or it will be deleted if that customer is erased.";
}

export function CuratedNotice({ slug, curated }: PartProps): ReactNode {
  const { state, isHeldBack, duplicateId, holdsToday } = curated;
  const fault = faultOf(curated);
  if (!fault && duplicateId && state === "live" && holdsToday !== false)
    return (
      <Notice tone="warning" className="mb-6">
        <Link href={`/admin/${slug}/curated/${duplicateId}`} prefetch={false} className={LINK}>
          A newer answer
        </Link>{" "}
        has the same question and the same readers, and a customer gets only one of them. Retire one, or change its
        question.
      </Notice>
    );
  if (!fault && !(isHeldBack && state === "live")) return null;
  return (
    <Notice tone={state === "failed" ? "danger" : "warning"} className="mb-6">
      {fault ?? (
        <>
          Some of its words are kept out of answers. Text that looks like an instruction to the AI model waits for your
          decision in the{" "}
          <Link href={`/admin/${slug}/todo`} className={LINK}>
            to-do list
          </Link>
          .
        </>
      )}
    </Notice>
  );
}

/** `keep` is absent when no reader has the earlier wording. */
type ReviewActions = { confirm: () => Promise<Outcome>; keep?: () => Promise<Outcome> };

/** The review panel for a curated answer whose clauses have changed. `actions` is absent for an agent. */
export function CuratedReview({ slug, curated, actions }: PartProps & { actions?: ReviewActions }): ReactNode {
  if (curated.holdsToday !== false || curated.state === "retired") return null;
  const isDropped = curated.grounds.some(({ trouble }) => trouble && !["changed", "removed"].includes(trouble));
  return (
    <section aria-label="Review" className="mb-8 border-b pb-8">
      <div className="mb-3 flex flex-wrap items-center gap-2">
        <div className="mr-4 min-w-0 flex-1 basis-72">
          <h2 className="font-semibold">The wording under it has changed</h2>
          <p className="mt-1 text-muted">
            Customers on the current wording do not get this answer until you edit or confirm it.
            {isDropped && " Confirming also unlinks it from documents that are out of use."}
          </p>
        </div>
        {actions?.keep && !curated.keptForEarlier && (
          <ActionButton action={actions.keep}>Keep it for the earlier wording</ActionButton>
        )}
        {actions && <ActionButton action={actions.confirm}>It is still right</ActionButton>}
      </div>
      <GroundList slug={slug} grounds={curated.grounds.filter(({ trouble }) => trouble)} />
    </section>
  );
}

/** The read-only view, for a member who may not edit the answer. */
export function CuratedText({ slug, curated: { text, phrasings, audience, products, grounds } }: PartProps): ReactNode {
  const sound = grounds.filter(({ trouble }) => !trouble);
  const parts = {
    Answer: (
      <p dir="auto" className="whitespace-pre-line text-answer">
        {text}
      </p>
    ),
    "Other ways to ask it": phrasings.length > 0 && <p className="whitespace-pre-line">{phrasings.join("\n")}</p>,
    Audience: <AudienceBadges audience={audience} all />,
    Products: products.join(", "),
    "Supporting clauses": sound.length > 0 && <GroundList slug={slug} grounds={sound} />,
  };
  return (
    <dl className="wrap-anywhere flex max-w-2xl flex-col gap-5">
      {Object.entries(parts).map(
        ([name, part]) =>
          part && (
            <div key={name}>
              <dt className="mb-1.5 font-medium">{name}</dt>
              <dd>{part}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

/** The clauses that a curated answer is based on, with each one's current status. */
function GroundList({ slug, grounds }: { slug: string; grounds: Ground[] }): ReactNode {
  return (
    <ul className="divide-y rounded-xl border">
      {grounds.map((ground) => {
        const { clauseId, trouble } = ground;
        const clause = ground.successor ?? ground.clause;
        return (
          <li key={clauseId} className="px-4 py-3">
            <p className="wrap-anywhere flex flex-wrap items-center gap-2">
              {clause ? (
                <Link href={supportingClauseAddress(slug, clause)} prefetch={false} className={LINK}>
                  <bdi>{nameSupportingClause(clause)}</bdi>
                </Link>
              ) : (
                "A clause of a document that is gone"
              )}
              {trouble && (
                <Badge tone="warning" icon={TriangleAlert}>
                  {TROUBLES[trouble].label}
                </Badge>
              )}
            </p>
            <GroundWords ground={ground} />
          </li>
        );
      })}
    </ul>
  );
}

function GroundWords({ ground: { clause, successor, trouble } }: { ground: Ground }): ReactNode {
  if (!clause) return null;
  const parts = diffWords(clause.text, (successor ?? clause).text);
  return (
    <>
      <p dir="auto" className="wrap-anywhere mt-1.5 whitespace-pre-line font-serif text-answer">
        <MarkedWords parts={parts} whole />
      </p>
      {trouble === "changed" && parts.every(({ kind }) => kind === "same") && (
        <p className="mt-1 text-muted text-xs">
          This clause’s own text is the same. A sub-clause, an exclusion or an amendment has changed.
        </p>
      )}
    </>
  );
}
