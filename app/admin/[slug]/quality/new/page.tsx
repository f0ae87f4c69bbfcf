import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { searchRightClauses, submitQuestion } from "@/app/admin/[slug]/quality/actions";
import { pickQuery, type SearchParams } from "@/app/admin/list-query";
import { orNotFound } from "@/app/admin/or-not-found";
import { requireMember } from "@/app/auth";
import { QuestionForm } from "@/components/admin/quality/question-form";
import { BackLink } from "@/components/admin/shell/back-link";
import { NotAllowed } from "@/components/admin/shell/not-allowed";
import { PageHeader } from "@/components/admin/shell/page-header";
import { Notice } from "@/components/ui/notice";
import { hasRole } from "@/lib/access/scopes";
import { draftFromAnswer } from "@/lib/evaluation/saved/draft-from-answer";
import { type Asked, asAsked } from "@/lib/evaluation/saved/question-fields";
import { listProducts } from "@/lib/workspaces/list-groups-and-products";

export const metadata: Metadata = { title: "Save a question" };

type Props = { params: Promise<{ slug: string }>; searchParams: Promise<SearchParams> };

const BLANK: Asked = {
  question: "",
  earlier: [],
  customerId: null,
  groups: [],
  staff: false,
  asOf: null,
  product: null,
};

export default async function NewQuestionPage({ params, searchParams }: Props): Promise<ReactNode> {
  const { slug } = await params;
  const { answer } = pickQuery(await searchParams, ["answer"]);
  const member = await requireMember(slug);
  if (!hasRole(member, "editor")) return <NotAllowed title="Saving questions is for editors and owners" />;
  const draft = answer ? await draftFromAnswer(member, answer).catch(orNotFound) : undefined;
  if (draft?.savedAs) redirect(`/admin/${slug}/quality/${draft.savedAs}`);
  return (
    <>
      <BackLink href={`/admin/${slug}/quality`}>All test questions</BackLink>
      <PageHeader
        title={draft ? "Save as a test" : "Add a question"}
        description="Each run asks it again, and checks that the answer cites the right clause."
      />
      {draft?.lacksHistory && (
        <Notice className="mb-6">
          It followed other messages, which the API does not keep. Add them as earlier questions if it needs them.
        </Notice>
      )}
      <QuestionForm
        slug={slug}
        asked={draft ? asAsked(draft) : BLANK}
        silent={false}
        answerId={answer}
        right={[]}
        cited={draft?.cited ?? []}
        products={await listProducts(member)}
        search={searchRightClauses.bind(null, slug)}
        save={submitQuestion.bind(null, slug, null)}
      />
    </>
  );
}
