import type { Passage, Scores } from "@/lib/search/passage";

/** Below these, a signal sees nothing of the question in a passage. */
const FLOORS = { keyword: 0.5, cosine: 0.25, rerank: -8 };

/**
 * Whether search's scores show that the documents are not about the question. Declining a question that they answer
 * is the worse fault, so one signal for one passage is enough to go on.
 */
export function isOffTopic(passages: Passage[]): boolean {
  return !passages.some(({ scores }) => scores && showsSomething(scores));
}

function showsSomething({ keyword, cosine, rerank }: Scores): boolean {
  if (cosine === null && rerank === null) return keyword > 0;
  return keyword >= FLOORS.keyword || (cosine ?? -1) >= FLOORS.cosine || (rerank ?? -Infinity) >= FLOORS.rerank;
}
