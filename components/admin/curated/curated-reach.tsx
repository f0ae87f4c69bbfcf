import { Ban, CircleCheck } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { AudienceBadges } from "@/components/admin/audience/audience-badges";
import { LINK } from "@/components/admin/text/link-classes";
import { countOf, formatPeriod } from "@/components/admin/text/wording";
import { Badge } from "@/components/ui/badge";
import { Notice } from "@/components/ui/notice";
import type { Curated, Reach, ReachInDocument } from "@/lib/insights/curated/curated";

type CuratedReachProps = { slug: string; curated: Curated; reach: Reach };

/** Shows which readers get a curated answer, edition by edition. */
export function CuratedReach({ slug, curated, reach }: CuratedReachProps): ReactNode {
  const { documents, amendedBy, isNobody } = reach;
  const sentence = !curated.grounds.length
    ? "Everyone in its audience, whichever edition they hold. The answer rests on no clause, so document changes do not affect it."
    : isNobody
      ? "Nobody. The answer rests on a clause that has changed or is no longer in use."
      : "People in its audience get this answer if their edition of each document below is marked “Given”. A customer does not get it if their own document refers to a clause that the answer rests on.";
  return (
    <section aria-label="Who gets it" className="mb-8 flex flex-col gap-3 border-b pb-8">
      <div>
        <h2 className="font-semibold">Who gets it</h2>
        <p className="mt-1 max-w-2xl text-muted">{sentence}</p>
      </div>
      {documents.map((document) => (
        <DocumentReach key={document.id} slug={slug} document={document} />
      ))}
      {amendedBy.map(({ id, title }) => (
        <Notice key={id} tone="warning">
          <Link href={`/admin/${slug}/documents/${id}`} prefetch={false} className={LINK}>
            <bdi>{title}</bdi>
          </Link>{" "}
          amends a clause that it rests on, so that document’s readers do not get it. If the answer takes the amendment
          into account, tick the amending clause too.
        </Notice>
      ))}
    </section>
  );
}

function DocumentReach({ slug, document }: { slug: string; document: ReachInDocument }): ReactNode {
  const { id, title, audience, isInternal, editions } = document;
  return (
    <div className="rounded-xl border">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1 px-4 py-3">
        <Link href={`/admin/${slug}/documents/${id}`} prefetch={false} className={`${LINK} wrap-anywhere`}>
          <bdi>{title}</bdi>
        </Link>
        <AudienceBadges audience={audience} />
        <p className="w-full text-muted text-xs">
          {isInternal
            ? "This document is for staff only, so the edition in force decides for everyone."
            : "Only people that this document applies to get the answer."}
        </p>
      </div>
      <ul aria-label={`Editions of ${title}`} className="divide-y border-t empty:hidden">
        {editions.map((edition) => (
          <li key={edition.id} className="flex flex-wrap items-center gap-x-3 gap-y-1 px-4 py-2.5">
            <p className="min-w-0 flex-1 basis-48">
              Edition {edition.number}
              <span className="ml-2 text-muted text-xs">
                {[
                  edition.isInForce && "In force today",
                  (edition.effectiveFrom ?? edition.effectiveTo) && formatPeriod(edition),
                  edition.holdings > 0 && countOf(edition.holdings, "holding"),
                ]
                  .filter(Boolean)
                  .join(" · ")}
              </span>
            </p>
            {edition.isGiven ? (
              <Badge tone="success" icon={CircleCheck}>
                Given
              </Badge>
            ) : (
              <Badge icon={Ban}>Not given</Badge>
            )}
          </li>
        ))}
      </ul>
    </div>
  );
}
