import type { ReactNode } from "react";
import { describeAsker } from "@/components/admin/ask/read-asker";
import { ListRow, RowList } from "@/components/admin/lists/list-row";
import { nameLabel } from "@/components/admin/text/wording";
import type { ReportedQuestion } from "@/lib/evaluation/runs/report-quality";
import { ResultBadges } from "./result-badges";
import { adviseOn } from "./wording";

function describeRight({ silent, right: [first, ...more] }: ReportedQuestion): string {
  if (!first) return silent ? "The documents are silent" : "None was chosen, or its document has been deleted";
  return [first.title, nameLabel(first.label), more.length && `or ${more.length} more`].filter(Boolean).join(", ");
}

export function TestQuestionList({ home, questions }: { home: string; questions: ReportedQuestion[] }): ReactNode {
  return (
    <RowList label="Test questions">
      {questions.map((question) => {
        const advice = adviseOn(question);
        const details = (
          <>
            <p>
              <bdi>{describeAsker(question)}</bdi>
              {question.earlier.length > 0 && " · a follow-up"} · <bdi>{describeRight(question)}</bdi>
            </p>
            {advice && <p className="max-w-[80ch] text-ink">{advice}</p>}
            {question.result?.warning && <p className="max-w-[80ch] text-warning">{question.result.warning}</p>}
          </>
        );
        return (
          <ListRow key={question.id} href={`${home}/${question.id}`} title={question.question} details={details}>
            <ResultBadges question={question} />
          </ListRow>
        );
      })}
    </RowList>
  );
}
