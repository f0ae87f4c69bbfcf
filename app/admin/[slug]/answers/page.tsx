import { MessageSquareQuote, SearchX } from "lucide-react";
import type { Metadata } from "next";
import Link from "next/link";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { requireMember } from "@/app/auth";
import { AnswerFilter } from "@/components/admin/answers/answer-filter";
import { AnswerList } from "@/components/admin/answers/answer-list";
import { PageHeader } from "@/components/admin/page-header";
import { Pager } from "@/components/admin/pager";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { isAppError } from "@/lib/base/errors";
import { listAnswers } from "@/lib/insights/answers/list-answers";
import { readSettings } from "@/lib/workspaces/settings";

export const metadata: Metadata = { title: "Answers" };

type Props = {
  params: Promise<{ slug: string }>;
  searchParams: Promise<Record<string, string | string[] | undefined>>;
};

const EMPTY = "rounded-xl border border-line-strong border-dashed";

export default async function AnswersPage({ params, searchParams }: Props): Promise<ReactNode> {
  const [{ slug }, query] = await Promise.all([params, searchParams]);
  const member = await requireMember(slug);
  const all = `/admin/${slug}/answers`;
  const filter = Object.fromEntries(
    ["outcome", "withheld"].flatMap((name) => (query[name] ? [[name, `${query[name]}`]] : [])),
  );
  const cursor = query.cursor?.toString();
  const { answers, nextCursor } = await listAnswers(member, { ...filter, cursor }).catch((error: unknown) =>
    isAppError(error) && error.code === "invalid_request" ? redirect(all) : Promise.reject(error),
  );
  const newest = `${all}?${new URLSearchParams(filter)}`;
  if (cursor && !answers.length) redirect(newest);
  const isFiltered = Object.keys(filter).length > 0;
  return (
    <>
      <PageHeader title="Answers" description="Every answer that was given, with the record of how it came about.">
        {(isFiltered || answers.length > 0) && (
          <AnswerFilter outcome={filter.outcome} withheld={filter.withheld === "true"} />
        )}
      </PageHeader>
      {answers.length > 0 && (
        <AnswerList slug={slug} answers={answers} timeZone={(await readSettings(member)).timeZone} />
      )}
      {!answers.length && isFiltered && (
        <EmptyState
          icon={SearchX}
          title="No answer matches"
          className={EMPTY}
          action={
            <Button asChild>
              <Link href={all}>Show all answers</Link>
            </Button>
          }
        >
          None of the answers so far is of this kind.
        </EmptyState>
      )}
      {!answers.length && !isFiltered && (
        <EmptyState icon={MessageSquareQuote} title="No answers yet" className={EMPTY}>
          Each question asked in the chat, the widget or the API is recorded here.
        </EmptyState>
      )}
      <Pager
        newest={cursor && newest}
        older={nextCursor && `${all}?${new URLSearchParams({ ...filter, cursor: nextCursor })}`}
      />
    </>
  );
}
