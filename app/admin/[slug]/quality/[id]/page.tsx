import { MessageCircleQuestion } from "lucide-react";
import type { Metadata } from "next";
import Link from "next/link";
import type { ReactNode } from "react";
import { removeQuestion, searchRightClauses, submitQuestion } from "@/app/admin/[slug]/quality/actions";
import { orNotFound } from "@/app/admin/or-not-found";
import { requireMember } from "@/app/auth";
import { OUTCOMES } from "@/components/admin/answers/wording";
import { askAddress, describeAsker } from "@/components/admin/ask/read-asker";
import { FormDialog } from "@/components/admin/forms/form-dialog";
import { ClauseSummaries } from "@/components/admin/quality/clause-summary";
import { QuestionForm } from "@/components/admin/quality/question-form";
import { ResultBadges } from "@/components/admin/quality/result-badges";
import { adviseOn } from "@/components/admin/quality/wording";
import { BackLink } from "@/components/admin/shell/back-link";
import { PageHeader } from "@/components/admin/shell/page-header";
import { Section } from "@/components/admin/shell/section";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { hasRole } from "@/lib/access/scopes";
import { reportQuestion } from "@/lib/evaluation/runs/report-quality";
import { questionVersion } from "@/lib/evaluation/saved/manage-questions";
import { asAsked } from "@/lib/evaluation/saved/question-fields";
import { listProducts } from "@/lib/workspaces/list-groups-and-products";

export const metadata: Metadata = { title: "Test question" };

type Props = { params: Promise<{ slug: string; id: string }> };

export default async function SavedQuestionPage({ params }: Props): Promise<ReactNode> {
  const { slug, id } = await params;
  const member = await requireMember(slug);
  const { question, right, cited } = await reportQuestion(member, id).catch(orNotFound);
  const { result, silent, answerId } = question;
  const mayEdit = hasRole(member, "editor");
  const badges = (
    <span className="flex flex-wrap gap-1">
      <ResultBadges question={question} />
    </span>
  );
  return (
    <>
      <BackLink href={`/admin/${slug}/quality`}>All test questions</BackLink>
      <PageHeader title="Test question" description={badges}>
        <div className="flex gap-2">
          <Button asChild>
            <Link href={askAddress(slug, question)} prefetch={false}>
              <MessageCircleQuestion />
              Ask as this reader
            </Link>
          </Button>
          {mayEdit && (
            <FormDialog
              button={{ variant: "ghost", children: "Delete" }}
              title="Delete this test question?"
              description="Its results are deleted too, and earlier runs are scored without it."
              action={removeQuestion.bind(null, slug, id)}
              submit="Delete"
              danger
            />
          )}
        </div>
      </PageHeader>
      {result && (
        <div className="mb-8">
          <Section title="Last run" description={`Outcome: ${OUTCOMES[result.outcome ?? "not_found"].toLowerCase()}.`}>
            <p>
              {adviseOn(question) ??
                (silent ? "It was not answered, as it should be." : "The answer cited the right clause.")}
            </p>
            {result.warning && <Notice tone="warning">{result.warning}</Notice>}
            {!mayEdit && cited.length > 0 && <ClauseSummaries slug={slug} label="Cited" clauses={cited} />}
          </Section>
        </div>
      )}
      {mayEdit ? (
        <QuestionForm
          {...{ slug, silent, answerId, right, cited }}
          asked={asAsked(question)}
          version={questionVersion(question)}
          products={await listProducts(member)}
          search={searchRightClauses.bind(null, slug)}
          save={submitQuestion.bind(null, slug, id)}
        />
      ) : (
        <>
          <Section title="Question" description={describeAsker(question)}>
            <p dir="auto" className="wrap-anywhere whitespace-pre-wrap text-answer">
              {[...asAsked(question).earlier, question.question].join("\n\n")}
            </p>
          </Section>
          <Section title="Right answer" description={silent ? "The documents are silent." : "It cites one of these."}>
            {right.length > 0 && <ClauseSummaries slug={slug} label="Right clauses" clauses={right} />}
          </Section>
        </>
      )}
    </>
  );
}
