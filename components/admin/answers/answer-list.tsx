import Link from "next/link";
import type { ReactNode } from "react";
import { Moment } from "@/components/admin/handoffs/moment";
import type { ListedAnswer } from "@/lib/insights/answers/list-answers";
import { OutcomeBadges } from "./outcome-badges";
import { nameReader } from "./wording";

export function AnswerList({
  slug,
  answers,
  timeZone,
}: {
  slug: string;
  answers: ListedAnswer[];
  timeZone: string;
}): ReactNode {
  return (
    <ul aria-label="Answers" className="divide-y overflow-hidden rounded-xl border">
      {answers.map(({ id, question, reader, askedAt, mode, ...result }) => (
        <li key={id} className="relative flex flex-wrap items-center gap-x-4 gap-y-2 px-4 py-3 hover:bg-subtle/50">
          <div className="wrap-anywhere min-w-0 flex-1 basis-72">
            <Link
              href={`/admin/${slug}/answers/${id}`}
              prefetch={false}
              className="rounded font-medium after:absolute after:inset-0"
            >
              <bdi className="line-clamp-2">{question}</bdi>
            </Link>
            <p className="mt-1 text-muted text-xs">
              <Moment at={askedAt} timeZone={timeZone} /> · <bdi>{nameReader(reader)}</bdi>
              {mode === "written" && " · Written"}
            </p>
          </div>
          <OutcomeBadges {...result} />
        </li>
      ))}
    </ul>
  );
}
