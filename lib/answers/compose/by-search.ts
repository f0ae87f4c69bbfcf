import { narrowReader } from "@/lib/access/reader";
import { ownSentence } from "@/lib/answers/draft";
import { type Evidence, gather } from "@/lib/answers/gather/gather";
import type { Setup } from "@/lib/answers/setup";
import { questionBefore } from "@/lib/answers/understand/by-words";
import type { Understanding } from "@/lib/answers/understand/understand";
import { inStage } from "@/lib/platform/telemetry/in-stage";
import { readSettings } from "@/lib/workspaces/settings";
import { chooseProduct, saysOnly } from "./clarify/choose-product";
import type { Composition } from "./composition";
import { askWhichProduct, sayNotFound } from "./own-replies";
import { chooseQuotes } from "./quoted/choose-quotes";
import { composeQuoted } from "./quoted/compose-quoted";
import { isOffTopic } from "./silence/is-off-topic";
import { nearestTopics } from "./silence/nearest-topics";
import { weighEvidence } from "./silence/weigh-evidence";

/** Composing without a generator: search's scores and the local judge decide on silence, and the best sentences are quoted. */
export async function composeBySearch(
  understood: Understanding,
  evidence: Evidence,
  setup: Setup,
): Promise<Composition> {
  const { reader, query, language } = understood;
  const choice = reader.product === null ? chooseProduct(query, evidence) : null;
  if (choice && "named" in choice) {
    const meant = (saysOnly(query.question, choice.named) && questionBefore(query)) || query;
    const narrowed = { ...understood, reader: narrowReader(reader, { product: choice.named }), query: meant };
    return composeBySearch(narrowed, await gather(narrowed), setup);
  }
  const { question, passages } = evidence;
  const curated = passages[0]?.curated;
  const others = passages.filter((passage) => !passage.curated);
  const { strictness } = await readSettings(reader);
  const weighing = {
    query: curated ? { question } : query,
    searched: question,
    language,
    judge: setup.judge,
    strictness,
  };
  const weight = curated === "whole" ? undefined : await inStage("answer.weigh", () => weighEvidence(others, weighing));
  const places = weight?.enough ? chooseQuotes(question, others) : [];
  const isSilent = !curated && !places.length;
  const composed = isSilent
    ? sayNotFound(understood, evidence, isOffTopic(passages) ? [] : nearestTopics(passages))
    : choice
      ? askWhichProduct(understood, evidence, choice.among)
      : composeQuoted(places, evidence, understood.words);
  const isHowTo = understood.intent === "record" && composed.outcome === "answered";
  const drafts = [...(isHowTo ? [ownSentence(understood.words.noAccounts)] : []), ...composed.drafts];
  return { ...composed, drafts, findings: { ...composed.findings, evidence: weight } };
}
