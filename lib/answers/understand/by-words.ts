import { narrowReader } from "@/lib/access/reader";
import { ownWords } from "@/lib/answers/own-words";
import { languageOfMessage } from "@/lib/search/language-of-message";
import type { Query } from "@/lib/search/passage";
import { findLastAnswer } from "./find-last-answer";
import { matchTopic } from "./match-topic";
import { dayNamedIn, pastPeriods } from "./past-periods";
import { readSmallTalk } from "./small-talk";
import type { Given, Understanding } from "./understand";

/** Understanding without a generator: a greeting, one of the workspace's topics, or a date in reply to "When?". */
export async function understandByWords({ reader, query, topics, language }: Given): Promise<Understanding> {
  const earlier = questionBefore(query);
  const day = earlier && dayNamedIn(query.question, reader.today);
  if (day && (await pastPeriods(reader)).length)
    return understandByWords({ reader: narrowReader(reader, { day }), query: earlier, topics, language });
  const topic = await matchTopic(query.question, topics);
  const talk = topic ? null : readSmallTalk(query.question);
  const spoken =
    talk?.language ?? languageOfMessage(query.question, languageOfMessage(earlier?.question ?? "", language));
  return {
    reader,
    query,
    intent: talk ? "small_talk" : "question",
    language: spoken,
    words: ownWords(spoken, language),
    smallTalk: talk?.kind ?? null,
    topic,
    missedLast: (await findLastAnswer(reader, query)).missed,
    plan: null,
  };
}

/** The question that a bare date or product is the reply to. */
export function questionBefore({ history = [] }: Query): Query | null {
  const at = history.findLastIndex(({ role }) => role === "user");
  const question = history[at]?.content;
  return question ? { question, history: history.slice(0, at) } : null;
}
