import type { Reply } from "@/lib/answers/answer";
import { readStance } from "@/lib/clauses/read-stance";
import type { Passage } from "@/lib/search/passage";

const MOST_TOPICS = 3;
const LONGEST = 80;
const PRINTED_NUMBER = /^(?:[\p{L}]?[\d.]*\d[.):]?|\(?[a-z]\)|[A-Z]\.)\s+/u;

/** What the best passages are about, by their own headings, for a customer whose question they do not answer. */
export function nearestTopics(passages: Passage[]): Reply[] {
  const topics = passages.filter(({ reason }) => reason === "match").flatMap((passage) => topicOf(passage) ?? []);
  return [...new Set(topics)].slice(0, MOST_TOPICS).map((topic) => ({ label: topic, question: topic }));
}

/** The innermost heading that names a subject. "What is not covered" and "4.2" name none. */
export function topicOf({ excerpts: [first], title }: Passage): string | undefined {
  return [...(first?.clause.path ?? []), first?.clause.heading ?? ""]
    .map((heading) => heading.replace(PRINTED_NUMBER, "").replace(/[:：]$/, ""))
    .findLast(
      (heading) => /\p{L}{2}/u.test(heading) && heading.length <= LONGEST && heading !== title && !readStance(heading),
    );
}
