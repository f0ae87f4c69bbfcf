import { narrowReader } from "@/lib/access/reader";
import type { Reader } from "@/lib/access/scopes";
import type { Passage, Query } from "@/lib/search/passage";
import { readSettings } from "@/lib/workspaces/settings";
import type { AnswerEvent } from "./answer";
import type { Notes } from "./answer-record";
import { choosePeriod } from "./clarify/choose-period";
import { chooseProduct } from "./clarify/choose-product";
import { dayNamedIn, pastPeriods } from "./clarify/past-periods";
import { type Composed, composeAnswer, sayOnly } from "./compose-answer";
import { findEvidence } from "./find-evidence";
import { languageOfMessage } from "./language-of-message";
import type { AnswerModels } from "./models";
import { ownWords } from "./own-words";
import { isOffTopic } from "./silence/is-off-topic";
import { nearestTopics } from "./silence/nearest-topics";
import { weighEvidence } from "./silence/weigh-evidence";
import { replyToSmallTalk } from "./small-talk";
import { rewriteQuestion } from "./written/rewrite-question";

/** With what was searched for, and what was found. */
export type Response = Composed & { query: Query; passages: Passage[] };

/** One turn: search, decide whether to answer, to ask back or to say that the documents are silent, and do it. */
export async function* respond(
  asker: Reader,
  asked: Query,
  { generator, judge }: AnswerModels,
  notes: Notes,
  tone?: string,
): AsyncGenerator<AnswerEvent, Response> {
  const greeting = replyToSmallTalk(asked.question);
  if (greeting) return { ...(yield* sayOnly(greeting, "answered")), query: asked, passages: [] };
  yield { type: "stage", stage: "searching" };
  const query = await rewriteQuestion(asked, judge && generator, notes);
  const periods = await pastPeriods(asker);
  const day = periods.length ? dayNamedIn(asked.question, asker.today) : null;
  const reader = day ? narrowReader(asker, { day }) : asker;
  const found = await findEvidence(reader, query, notes);
  const choice = reader.product === null ? chooseProduct(query, found) : null;
  const isNamed = choice && "named" in choice;
  const evidence = isNamed ? await findEvidence(narrowReader(reader, { product: choice.named }), query, notes) : found;

  const { passages } = evidence;
  const language = languageOfMessage(asked.question, languageOfMessage(asked.history?.at(-2)?.content ?? ""));
  const words = ownWords(language);
  const say = async function* (...said: Parameters<typeof sayOnly>): AsyncGenerator<AnswerEvent, Response> {
    return { ...(yield* sayOnly(...said)), query, passages };
  };

  const times = day ? [] : await choosePeriod(reader, query, evidence, periods, language);
  if (times.length) {
    notes.record.clarifying = "period";
    return yield* say(words.whichPeriod, "clarify", times);
  }
  yield { type: "stage", stage: "reading" };
  const { strictness } = await readSettings(reader);
  if (!(await weighEvidence({ query, evidence, language, judge, strictness }, notes)))
    return yield* say(words.notFound, "not_found", isOffTopic(passages) ? [] : nearestTopics(passages));
  if (choice && "among" in choice) {
    notes.record.clarifying = "product";
    const products = choice.among.map((product) => ({ label: product, question: asked.question, product }));
    return yield* say(words.whichProduct, "clarify", products);
  }
  return { ...(yield* composeAnswer({ query, evidence, language, generator, judge, tone }, notes)), query, passages };
}
