import type { Reranker } from "@/lib/models/model";
import { byScore, type Scored } from "./fuse";
import type { Question } from "./read-question";

/** It reads those that are close to the best: few when one passage stands out, many when none does. */
const DEPTH = { least: 8, most: 32, margin: 3 };
/** The reranker is trained on web queries and often misjudges a customer's story, so it adds to the score and never replaces it. */
const WEIGHT = 0.65;
/** It sees a follow-up without its conversation. */
const FOLLOW_UP_WEIGHT = 0.4;

/** Has the reranker read the best few, and orders those anew. The default one knows only English. */
export async function rerank(question: Question, fused: Scored[], reranker: Reranker): Promise<Scored[]> {
  const floor = (fused[0]?.scores.final ?? 0) - DEPTH.margin;
  const top = fused.slice(0, DEPTH.most).filter(({ scores }, rank) => rank < DEPTH.least || scores.final >= floor);
  const readable = top.filter(
    ({ source }) => (source.language ?? "en") === "en" || !reranker.name.includes("ms-marco"),
  );
  if (!readable.length) return fused;
  const logits = await reranker.score(
    question.text,
    readable.map(({ context, text }) => `${context}\n${text}`),
  );
  // Against their mean, so that a passage that it cannot read neither gains nor loses.
  const mean = logits.reduce((sum, logit) => sum + logit, 0) / logits.length;
  const weight = question.topic ? FOLLOW_UP_WEIGHT : WEIGHT;
  const rescored = top.map((each): Scored => {
    const logit = logits[readable.indexOf(each)];
    return logit === undefined
      ? each
      : { ...each, scores: { ...each.scores, rerank: logit, final: each.scores.final + weight * (logit - mean) } };
  });
  return [...rescored.sort(byScore), ...fused.slice(top.length)];
}
