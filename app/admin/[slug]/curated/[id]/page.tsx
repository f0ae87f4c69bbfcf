import type { Metadata } from "next";
import Link from "next/link";
import type { ReactNode } from "react";
import {
  confirmStillRight,
  keepForEarlierWording,
  removeCurated,
  saveCurated,
  searchSupportingClauses,
} from "@/app/admin/[slug]/curated/actions";
import { setRetired } from "@/app/admin/[slug]/documents/actions";
import { pickQuery, type SearchParams } from "@/app/admin/list-query";
import { orNotFound } from "@/app/admin/or-not-found";
import { requireMember } from "@/app/auth";
import { CuratedBadge } from "@/components/admin/curated/curated-badge";
import { CuratedForm } from "@/components/admin/curated/curated-form";
import { CuratedNotice, CuratedReview, CuratedText } from "@/components/admin/curated/curated-parts";
import { CuratedReach } from "@/components/admin/curated/curated-reach";
import { ActionButton } from "@/components/admin/forms/action-button";
import { FormDialog } from "@/components/admin/forms/form-dialog";
import { BackLink } from "@/components/admin/shell/back-link";
import { PageHeader } from "@/components/admin/shell/page-header";
import { Poll } from "@/components/admin/shell/poll";
import { LINK } from "@/components/admin/text/link-classes";
import { formatDay } from "@/components/admin/text/wording";
import { hasRole } from "@/lib/access/scopes";
import { findReach } from "@/lib/insights/curated/find-reach";
import { getCurated } from "@/lib/insights/curated/read-curated";
import { startCurated } from "@/lib/insights/curated/start-curated";
import { readSettings } from "@/lib/workspaces/settings";

export const metadata: Metadata = { title: "Curated answer" };

type Props = { params: Promise<{ slug: string; id: string }>; searchParams: Promise<SearchParams> };

export default async function CuratedAnswerPage({ params, searchParams }: Props): Promise<ReactNode> {
  const { slug, id } = await params;
  const member = await requireMember(slug);
  const curated = await getCurated(member, id).catch(orNotFound);
  const canEdit = hasRole(member, "editor");
  const origin = pickQuery(await searchParams, ["gap", "answer"]);
  const start = canEdit ? await startCurated(member, origin).catch(orNotFound) : null;
  const isRetired = curated.state === "retired";
  const reach = await findReach(member, id);
  const review = {
    confirm: confirmStillRight.bind(null, slug, id, curated.reviewVersion),
    keep: reach.isNobody ? undefined : keepForEarlierWording.bind(null, slug, id, curated.reviewVersion),
  };
  const facts = (
    <span className="flex flex-wrap items-center gap-x-3 gap-y-1">
      <CuratedBadge curated={curated} />
      Last reviewed {formatDay(curated.reviewedAt, (await readSettings(member)).timeZone)}
      <Link href={`/admin/${slug}/documents/${id}`} prefetch={false} className={LINK}>
        Its document
      </Link>
    </span>
  );
  return (
    <>
      <BackLink href={`/admin/${slug}/curated`}>Curated answers</BackLink>
      <PageHeader title={curated.question} description={facts}>
        {canEdit && (
          <div className="flex flex-wrap gap-2">
            <ActionButton action={setRetired.bind(null, slug, id, !isRetired)}>
              {isRetired ? "Restore" : "Retire"}
            </ActionButton>
            <FormDialog
              button={{ children: "Delete" }}
              title="Delete this curated answer?"
              description="Its text is also removed from past conversations. To stop using it and keep that history, retire it instead."
              action={removeCurated.bind(null, slug, id)}
              submit="Delete"
              danger
            />
          </div>
        )}
      </PageHeader>
      <CuratedNotice slug={slug} curated={curated} />
      <CuratedReview slug={slug} curated={curated} actions={canEdit ? review : undefined} />
      {curated.state === "live" && <CuratedReach slug={slug} curated={curated} reach={reach} />}
      {start ? (
        <CuratedForm
          action={saveCurated.bind(null, slug, id, origin)}
          submit="Save"
          initial={curated.isUntitled ? { ...curated, question: "" } : curated}
          offered={start.wordings}
          grounds={{
            slug,
            stored: curated,
            suggestions: start.suggestions,
            search: searchSupportingClauses.bind(null, slug),
          }}
        />
      ) : (
        <CuratedText slug={slug} curated={curated} />
      )}
      {curated.state === "publishing" && <Poll />}
    </>
  );
}
