import type { Reader } from "@/lib/access/scopes";
import { inStage, inStreamedStage } from "@/lib/platform/telemetry/in-stage";
import { languageOfMessage } from "@/lib/search/language-of-message";
import type { Passage, Query } from "@/lib/search/passage";
import { readSettings } from "@/lib/workspaces/settings";
import type { AnswerEvent } from "./answer";
import { choosePeriod } from "./compose/clarify/choose-period";
import { settleQuestion } from "./compose/clarify/settle-question";
import { isOffTopic } from "./compose/silence/is-off-topic";
import { nearestTopics } from "./compose/silence/nearest-topics";
import { offerInstead } from "./compose/silence/offer-instead";
import { weighEvidence } from "./compose/silence/weigh-evidence";
import { type Composed, composeAnswer, composeCurated, sayOnly } from "./compose-answer";
import type { AnswerModels } from "./models";
import { ownWords } from "./own-words";
import type { Notes } from "./record/answer-record";
import { replyToSmallTalk } from "./understand/small-talk";

export type Manner = {
  /** How the business wants written answers to sound, such as "friendly". */
  tone?: string;
  /** The interface's, for a conversation that is too terse to show its own. */
  language?: string;
};

/** With what was searched for, and what was found. */
export type Response = Composed & { query: Query; passages: Passage[] };

/** One turn: search, decide whether to answer, to ask back or to say that the documents are silent, and do it. */
export async function* respond(
  asker: Reader,
  asked: Query,
  { generator, judge }: AnswerModels,
  notes: Notes,
  { tone, language: shown }: Manner = {},
): AsyncGenerator<AnswerEvent, Response> {
  const greeting = replyToSmallTalk(asked.question);
  if (greeting) return { ...(yield* sayOnly(greeting, "answered")), query: asked, passages: [] };
  yield { type: "stage", stage: "searching" };
  const { reader, query, evidence, periods, products } = await inStage("answer.search", () =>
    settleQuestion(asker, asked, judge && generator, notes),
  );
  const { passages } = evidence;
  // A tag such as "en-GB" is no language that the judge or `ownWords` knows.
  const spoken = shown?.toLowerCase().split(/[-_]/)[0] || undefined;
  const language = languageOfMessage(query.question, languageOfMessage(asked.history?.at(-2)?.content ?? "", spoken));
  const words = ownWords(language);
  const say = async function* (...said: Parameters<typeof sayOnly>): AsyncGenerator<AnswerEvent, Response> {
    return { ...(yield* sayOnly(...said)), query, passages };
  };

  const curated = passages[0]?.curated;
  const times = curated ? [] : await choosePeriod(reader, query, evidence, periods, language);
  if (times.length) {
    notes.record.clarifying = "period";
    return yield* say(words.whichPeriod, "clarify", times);
  }
  yield { type: "stage", stage: "reading" };
  const { strictness } = await readSettings(reader);
  const others = { ...evidence, passages: passages.filter((passage) => !passage.curated) };
  const open = curated ? { question: evidence.question } : query;
  const weighing = { query: open, evidence: others, language, judge, strictness };
  const enough = curated !== "whole" && (await inStage("answer.weigh", () => weighEvidence(weighing, notes)));
  if (!enough && !curated)
    return yield* say(
      words.notFound,
      "not_found",
      offerInstead(evidence, notes, isOffTopic(passages) ? [] : nearestTopics(passages)),
    );
  if (products.length) {
    notes.record.clarifying = "product";
    const replies = products.map((product) => ({ label: product, question: query.question, product }));
    return yield* say(words.whichProduct, "clarify", replies);
  }
  const turn = { query, evidence, language, generator, judge, tone };
  const composing = curated ? composeCurated(turn, enough, notes) : composeAnswer(turn, notes);
  return { ...(yield* inStreamedStage("answer.compose", composing)), query, passages };
}
