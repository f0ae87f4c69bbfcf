import type { Reply } from "@/lib/answers/answer";
import type { ReadQuote } from "@/lib/answers/compose/quoted/read-quotes";
import type { Quote } from "@/lib/answers/draft";
import { subjectOf } from "@/lib/answers/subject-of";

const MOST_TOPICS = 3;
/** Beside a lead, another topic is offered only if it is at least this likely to be the one that was meant. */
const LEAST_SHARE = 0.1;

/** What the best quotes that are not shown are about, by their own headings, as buttons that ask for what stands under them. */
export function nearestTopics(read: ReadQuote[], lead: Quote[]): Reply[] {
  const topicOf = ({ clause, passage }: Quote): string | string[] => subjectOf(clause, passage.title) ?? [];
  const shown = lead.flatMap(topicOf);
  const topics = read.filter(({ share }) => !lead.length || share >= LEAST_SHARE).flatMap(topicOf);
  return [...new Set(topics)]
    .filter((topic) => !shown.includes(topic))
    .slice(0, MOST_TOPICS)
    .map((topic) => ({ label: topic, question: topic }));
}
