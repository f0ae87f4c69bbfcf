import type { Reply } from "@/lib/answers/answer";
import type { Evidence } from "@/lib/answers/gather/gather";
import type { Notes } from "@/lib/answers/record/answer-record";

/** Puts the questions of nearby curated answers before the topics, so that a paraphrase too loose to be sure of is one press away. */
export function offerInstead({ nearAnswers = [] }: Evidence, notes: Notes, topics: Reply[]): Reply[] {
  if (!nearAnswers.length) return topics;
  notes.record.offered = nearAnswers.map(({ documentId, editionId }) => ({ documentId, editionId }));
  const questions = new Set([...nearAnswers.map(({ title }) => title), ...topics.map(({ question }) => question)]);
  return [...questions].map((question) => ({ label: question, question }));
}
