import type { Passage, Scores } from "@/lib/search/passage";

/** Below these, a signal sees nothing of the question in a passage. The models' are on the scale of their cards. */
const FLOORS = { keyword: 0.5, cosine: 0.38, rerank: 0.3 };

/** Whether search's scores show that the documents are not about the question at all. */
export function isOffTopic(passages: Passage[]): boolean {
  return !passages.some(({ scores }) => scores && showsSomething(scores));
}

function showsSomething({ keyword, cosine, rerank }: Scores): boolean {
  if (cosine === null && rerank === null) return keyword > 0;
  return keyword >= FLOORS.keyword || (cosine ?? 0) >= FLOORS.cosine || (rerank ?? 0) >= FLOORS.rerank;
}
