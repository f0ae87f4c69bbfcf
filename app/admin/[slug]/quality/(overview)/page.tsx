import { BadgeCheck, Download, Play, Plus, Upload } from "lucide-react";
import type { Metadata } from "next";
import Link from "next/link";
import type { ReactNode } from "react";
import { runQuestions, stopRun } from "@/app/admin/[slug]/quality/actions";
import { addressWith, pickQuery, type SearchParams } from "@/app/admin/list-query";
import { requireMember } from "@/app/auth";
import { ActionButton } from "@/components/admin/forms/action-button";
import { FilterBar, type FilterControl } from "@/components/admin/lists/filter-bar";
import { NoMatches } from "@/components/admin/lists/no-matches";
import { Pager } from "@/components/admin/lists/pager";
import { TestQuestionList } from "@/components/admin/quality/question-list";
import { RunStatus } from "@/components/admin/quality/run-status";
import { Scoreboard } from "@/components/admin/quality/scoreboard";
import { STAGES } from "@/components/admin/quality/wording";
import { PageHeader } from "@/components/admin/shell/page-header";
import { countOf } from "@/components/admin/text/wording";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { hasRole } from "@/lib/access/scopes";
import { LOSSES } from "@/lib/evaluation/find-loss";
import { filterQuestions, reportQuality } from "@/lib/evaluation/runs/report-quality";
import { canBeScored } from "@/lib/evaluation/saved/saved-question";
import { readSettings } from "@/lib/workspaces/settings";

export const metadata: Metadata = { title: "Test questions" };

type Props = { params: Promise<{ slug: string }>; searchParams: Promise<SearchParams> };

const PAGE_SIZE = 50;

const RESULTS: FilterControl = {
  name: "result",
  label: "Result",
  options: [
    ...Object.entries({ "": "Every result", right: "Right", missed: "Missed", broke: "Broke", mended: "Mended" }),
    ...LOSSES.map((stage) => [stage, `Lost at ${STAGES[stage].name.toLowerCase()}`] as const),
    ...Object.entries({ new: "Not run yet", incomplete: "Needs a right clause" }),
  ],
};

export default async function QualityPage({ params, searchParams }: Props): Promise<ReactNode> {
  const { slug } = await params;
  const { skip, ...filter } = pickQuery(await searchParams, ["q", "result", "skip"]);
  const member = await requireMember(slug);
  const report = await reportQuality(member);
  const {
    questions,
    runs: [latest],
  } = report;
  const [home, mayEdit] = [`/admin/${slug}/quality`, hasRole(member, "editor")];
  const matching = filterQuestions(questions, filter);
  const first = Number(skip) > 0 && Number(skip) < matching.length ? Math.floor(Number(skip)) : 0;
  const next = first + PAGE_SIZE;
  const additions = mayEdit && (
    <>
      <Button asChild variant={questions.length ? "secondary" : "primary"}>
        <Link href={`${home}/new`}>
          <Plus />
          Add a question
        </Link>
      </Button>
      <Button asChild>
        <Link href={`${home}/import`}>
          <Upload />
          Import
        </Link>
      </Button>
    </>
  );
  return (
    <>
      <PageHeader
        title="Test questions"
        description="Run your test questions after a change, to check that each still gets the right answer."
      >
        {mayEdit && latest?.state !== "running" && questions.some(canBeScored) && (
          <ActionButton variant="primary" action={runQuestions.bind(null, slug)}>
            <Play />
            Run {countOf(questions.filter(canBeScored).length, "question")}
          </ActionButton>
        )}
      </PageHeader>
      {latest && (
        <RunStatus run={latest} slug={slug} cancel={mayEdit ? stopRun.bind(null, slug, latest.id) : undefined} />
      )}
      <Scoreboard report={report} home={home} timeZone={(await readSettings(member)).timeZone} />
      {questions.length ? (
        <>
          <div className="mb-3 flex flex-wrap items-center gap-2">
            <h2 className="flex-1 basis-40 font-semibold">{countOf(questions.length, "test question")}</h2>
            {additions}
            {mayEdit && (
              <Button asChild>
                <a href={`${home}/export`} download>
                  <Download />
                  Export
                </a>
              </Button>
            )}
          </div>
          <FilterBar search={{ label: "Search test questions" }} controls={[RESULTS]} values={filter} />
          {matching.length ? (
            <TestQuestionList home={home} questions={matching.slice(first, next)} />
          ) : (
            <NoMatches noun="test question" all={home} />
          )}
          <Pager
            labels={["First", "Next"]}
            first={first ? addressWith(home, filter) : undefined}
            next={next < matching.length ? addressWith(home, { ...filter, skip: String(next) }) : null}
          />
        </>
      ) : (
        <EmptyState
          icon={BadgeCheck}
          title="No test questions yet"
          framed
          action={additions && <div className="flex flex-wrap justify-center gap-2">{additions}</div>}
        >
          Save a question with the clause that answers it, and a run shows whether it is still answered from there.
          {mayEdit && " Any answer under Conversations can be saved as a test too."}
        </EmptyState>
      )}
    </>
  );
}
