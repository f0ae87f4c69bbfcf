import type { Metadata } from "next";
import type { ReactNode } from "react";
import { type ListProps, listPage } from "@/app/admin/[slug]/conversations/list-page";
import { AnswerList } from "@/components/admin/answers/answer-list";
import { listAnswers } from "@/lib/insights/answers/list-answers";

export const metadata: Metadata = { title: "Answers" };

export default function AnswersPage(props: ListProps): ReactNode {
  return listPage({
    ...props,
    tab: "answers",
    async load(member, query, place) {
      const { answers, nextCursor } = await listAnswers(member, query);
      return { list: <AnswerList answers={answers} {...place} />, count: answers.length, nextCursor };
    },
  });
}
