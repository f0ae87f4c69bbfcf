import { Equal, ListChecks } from "lucide-react";
import type { Metadata } from "next";
import Link from "next/link";
import type { ReactNode } from "react";
import {
  type ImpactProps,
  type ImpactTab,
  impactPage,
} from "@/app/admin/[slug]/documents/[id]/editions/[editionId]/impact/impact-page";
import { stopTryingQuestions, tryQuestions } from "@/app/admin/[slug]/documents/actions";
import { addressWith, pickQuery } from "@/app/admin/list-query";
import { ActionButton } from "@/components/admin/forms/action-button";
import { ChangedAnswers } from "@/components/admin/impact/changed-answers";
import { PreviewStatus } from "@/components/admin/impact/preview-status";
import { Pager } from "@/components/admin/lists/pager";
import { Poll } from "@/components/admin/shell/poll";
import { countOf } from "@/components/admin/text/wording";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { hasRole } from "@/lib/access/scopes";
import { readPreview } from "@/lib/insights/impact/read-preview";

export const metadata: Metadata = { title: "Impact on test questions" };

export default function QuestionsPage(props: ImpactProps): Promise<ReactNode> {
  return impactPage(props, "/questions", drawQuestions);
}

async function drawQuestions({ member, slug, impact, timeZone, path, query }: ImpactTab): Promise<ReactNode> {
  const { cursor, against } = pickQuery(query, ["against", "cursor"]);
  const { document, edition } = impact;
  const { savedQuestions, preview } = await readPreview(member, document.id, edition.id, cursor);
  const canAnswer = impact.hasDays && !document.retiredAt;
  const mayAsk = hasRole(member, "editor");
  const start = tryQuestions.bind(null, slug, document.id, edition.id);
  if (!savedQuestions) {
    return (
      <EmptyState
        icon={ListChecks}
        title="No test questions yet"
        action={
          <Button asChild>
            <Link href={`/admin/${slug}/quality`}>Go to Test questions</Link>
          </Button>
        }
      >
        Save the questions that matter, and see here which of their answers an edition changes.
      </EmptyState>
    );
  }
  if (!preview && !canAnswer) {
    return (
      <EmptyState icon={Equal} title="No answer depends on this edition">
        {document.retiredAt ? "Its document is retired." : "This edition is not in force on any day."}
      </EmptyState>
    );
  }
  if (!preview) {
    const ask = (
      <div className="flex flex-wrap justify-center gap-3">
        <ActionButton variant="primary" action={start}>
          Ask {countOf(savedQuestions, "question")}
        </ActionButton>
      </div>
    );
    return (
      <EmptyState icon={ListChecks} title="See which answers change" action={mayAsk && ask}>
        {mayAsk ? "Each test question is asked" : "An editor can have each test question asked"} without this edition
        and with it. No customer sees these answers.
      </EmptyState>
    );
  }
  const { state, changed, counts, nextCursor } = preview;
  return (
    <>
      <PreviewStatus {...{ preview, timeZone }}>
        {mayAsk && (state === "running" || canAnswer) && (
          <ActionButton
            action={state === "running" ? stopTryingQuestions.bind(null, slug, document.id, edition.id) : start}
          >
            {state === "running" ? "Stop" : "Ask again"}
          </ActionButton>
        )}
      </PreviewStatus>
      {changed.length > 0 && <ChangedAnswers slug={slug} number={edition.number} changed={changed} />}
      {state === "done" && !counts.changed && (
        <EmptyState icon={Equal} title="No answer changes">
          Every test question gets the same answer with or without this edition.
        </EmptyState>
      )}
      <Pager
        first={cursor && addressWith(path, { against })}
        next={nextCursor && addressWith(path, { against, cursor: nextCursor })}
        labels={["First", "Next"]}
      />
      {state === "running" && <Poll />}
    </>
  );
}
