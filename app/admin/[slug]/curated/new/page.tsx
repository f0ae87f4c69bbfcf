import type { Metadata } from "next";
import Link from "next/link";
import type { ReactNode } from "react";
import { searchSupportingClauses, writeCurated } from "@/app/admin/[slug]/curated/actions";
import { addressWith, pickQuery, type SearchParams } from "@/app/admin/list-query";
import { orNotFound } from "@/app/admin/or-not-found";
import { requireMember } from "@/app/auth";
import { CuratedForm } from "@/components/admin/curated/curated-form";
import { BackLink } from "@/components/admin/shell/back-link";
import { NotAllowed } from "@/components/admin/shell/not-allowed";
import { PageHeader } from "@/components/admin/shell/page-header";
import { LINK } from "@/components/admin/text/link-classes";
import { Notice } from "@/components/ui/notice";
import { hasRole } from "@/lib/access/scopes";
import { startCurated } from "@/lib/insights/curated/start-curated";

export const metadata: Metadata = { title: "New curated answer" };

type Props = { params: Promise<{ slug: string }>; searchParams: Promise<SearchParams> };

export default async function NewCuratedPage({ params, searchParams }: Props): Promise<ReactNode> {
  const { slug } = await params;
  const member = await requireMember(slug);
  if (!hasRole(member, "editor")) {
    return (
      <NotAllowed title="Curated answers are written by editors and owners">
        Send an editor or owner the link to this page.
      </NotAllowed>
    );
  }
  const origin = pickQuery(await searchParams, ["gap", "answer", "reply"]);
  const { wordings, products, suggestions, existing, fromReply } = await startCurated(member, origin).catch(orNotFound);
  const [back, backTo] = fromReply
    ? [`inbox/${fromReply.conversationId}`, "The conversation"]
    : origin.answer
      ? [`answers/${origin.answer}`, "The answer’s record"]
      : origin.gap
        ? [`gaps/${origin.gap}`, "The gap"]
        : ["curated", "Curated answers"];
  return (
    <>
      <BackLink href={`/admin/${slug}/${back}`}>{backTo}</BackLink>
      <PageHeader
        title="New curated answer"
        description="When your chosen audience asks this question, they get this answer first."
      />
      {existing && (
        <Notice tone="warning" className="mb-5">
          This question already gets a curated answer.{" "}
          <Link href={addressWith(`/admin/${slug}/curated/${existing.id}`, origin)} className={LINK}>
            Edit “<bdi>{existing.question}</bdi>”
          </Link>
        </Notice>
      )}
      {fromReply && (
        <Notice tone={fromReply.isCut ? "warning" : "neutral"} className="mb-5">
          {fromReply.isCut && "What the reply said from this customer’s own documents is left out. "}
          It was written for one customer, so take out names and whatever else is only about them.
        </Notice>
      )}
      <CuratedForm
        action={writeCurated.bind(null, slug, origin)}
        submit="Publish"
        initial={{ products, text: fromReply?.text }}
        offered={wordings}
        grounds={{ slug, cited: fromReply?.grounds, suggestions, search: searchSupportingClauses.bind(null, slug) }}
      />
    </>
  );
}
