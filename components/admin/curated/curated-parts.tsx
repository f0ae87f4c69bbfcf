import Link from "next/link";
import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { AudienceBadges } from "@/components/admin/audience-badges";
import { LINK } from "@/components/admin/link-classes";
import type { Outcome } from "@/components/admin/outcome";
import { Notice } from "@/components/ui/notice";
import type { Curated, CuratedState } from "@/lib/insights/curated/curated";
import { GroundList } from "./ground-list";

type PartProps = { slug: string; curated: Curated };

const FAULTS: Partial<Record<CuratedState, string>> = {
  failed: "This text could not be published. Its document says why, and saving it tries again.",
  replaced: "Its document has had an upload or a roll-back, so this text is not what answers. Saving it puts it back.",
};

export function CuratedNotice({ slug, curated: { state, isHeldBack } }: PartProps): ReactNode {
  const fault = FAULTS[state];
  if (!fault && !(isHeldBack && state === "live")) return null;
  return (
    <Notice tone={state === "failed" ? "danger" : "warning"} className="mb-6">
      {fault ?? (
        <>
          Some of its words are kept out of answers. Words that read like an order to a model wait for your decision in
          the{" "}
          <Link href={`/admin/${slug}/todo`} className={LINK}>
            to-do list
          </Link>
          .
        </>
      )}
    </Notice>
  );
}

/** `confirm` is absent for an agent. */
export function CuratedReview({ slug, curated, confirm }: PartProps & { confirm?: () => Promise<Outcome> }): ReactNode {
  if (!curated.needsReview) return null;
  return (
    <section aria-label="Review" className="mb-8 border-b pb-8">
      <div className="mb-3 flex flex-wrap items-center gap-x-6 gap-y-2">
        <div className="min-w-0 flex-1 basis-72">
          <h2 className="font-semibold">The wording under it has changed</h2>
          <p className="mt-1 text-muted">
            It goes on answering until it is edited or retired. Saving it counts as a review.
          </p>
        </div>
        {confirm && <ActionButton action={confirm}>It is still right</ActionButton>}
      </div>
      <GroundList slug={slug} grounds={curated.grounds.filter(({ trouble }) => trouble)} />
    </section>
  );
}

/** For someone who may not edit it. */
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
    "Clauses that it rests on": sound.length > 0 && <GroundList slug={slug} grounds={sound} />,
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
