import type { Metadata } from "next";
import type { ReactNode } from "react";
import { jobActions } from "@/app/admin/[slug]/imports/job-actions";
import { requireMember } from "@/app/auth";
import { ColumnGuide } from "@/components/admin/imports/column-guide";
import { ImportForm } from "@/components/admin/imports/import-form";
import { BackLink } from "@/components/admin/shell/back-link";
import { NotAllowed } from "@/components/admin/shell/not-allowed";
import { PageHeader } from "@/components/admin/shell/page-header";
import { hasRole } from "@/lib/access/scopes";

export const metadata: Metadata = { title: "Import questions" };

const COLUMNS = {
  Question: "What is asked. It is the only column that you need.",
  Document: "The key or title of the right clause’s document.",
  Clause: "The clause’s number or heading.",
  Quote: "Words from the clause. If you give a clause and a quote, the quote is used.",
  Silent: "Yes when the documents do not answer it.",
  Customer: "The id of the customer who asks. Without it, a visitor asks.",
  Groups: "Separated by semicolons.",
  Staff: "Yes when staff ask.",
  Day: "The day whose wording applies. Without it, the day of each run.",
  Product: "The product that the question is about.",
  "Earlier questions": "For a follow-up: the questions before it, one on each line.",
};

export default async function ImportQuestionsPage({
  params,
}: {
  params: Promise<{ slug: string }>;
}): Promise<ReactNode> {
  const { slug } = await params;
  if (!hasRole(await requireMember(slug), "editor"))
    return <NotAllowed title="Saving questions is for editors and owners" />;
  return (
    <>
      <BackLink href={`/admin/${slug}/quality`}>All test questions</BackLink>
      <PageHeader
        title="Import questions"
        description="Before anything is saved, you see which clause each row matches."
      />
      <div className="grid items-start gap-x-10 gap-y-8 border-t pt-6 lg:grid-cols-[minmax(0,1fr)_20rem]">
        <ImportForm slug={slug} kind="questions" actions={jobActions(slug)} />
        <ColumnGuide
          about="Repeat a question on further rows to give it more right clauses. A question that is saved already gets the file’s clauses."
          columns={COLUMNS}
          template={`/admin/${slug}/quality/export`}
        />
      </div>
    </>
  );
}
