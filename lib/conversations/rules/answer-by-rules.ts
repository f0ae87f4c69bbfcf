import type { Reader } from "@/lib/access/scopes";
import type { Answer } from "@/lib/answers/answer";
import { type AnswerOptions, answerQuestion } from "@/lib/answers/answer-question";
import { loadAnswerModels } from "@/lib/answers/models";
import { matchTopic } from "@/lib/answers/understand/match-topic";
import type { Instead, ProductNotice } from "@/lib/conversations/chat-message";
import type { Query } from "@/lib/search/passage";
import type { AssistantSettings } from "@/lib/workspaces/assistant-settings";
import { readBranding } from "@/lib/workspaces/branding/read-branding";
import { citedNotices, readersNotices } from "./find-notices";
import { ownSentence } from "./own-sentences";
import { costOfAnswer, readTokenBudget, spendTokens } from "./token-budget";

export type Ruling = { instead: Instead | null; notices: ProductNotice[] };

type Options = Pick<AnswerOptions, "id" | "conversationId" | "send"> & {
  language?: string;
  /** Hears what is known before the answer is begun. The result's notices begin with these. */
  onRuling?: (ruling: Ruling) => Promise<void>;
};

/** Answers under what the admin has set: the pause, topics for a person, notices, the tone and the token cap. */
export async function answerByRules(
  reader: Reader,
  query: Query,
  settings: AssistantSettings,
  { language, onRuling, ...options }: Options = {},
): Promise<Answer & Ruling> {
  const diverted = await divert(reader, query.question, settings, language);
  const instead = diverted?.why ?? null;
  const known = await readersNotices(reader, settings.notices, query.question);
  await onRuling?.({ instead, notices: known });

  const { isReached } = await readTokenBudget(reader, reader.today, settings);
  const models = await loadAnswerModels({ spendTokens: !isReached });
  const { tone } = await readBranding(reader);
  const answer = await answerQuestion(reader, query, models, {
    ...options,
    instead: diverted?.sentence,
    tone,
    language,
  });
  await spendTokens(reader, costOfAnswer(answer.id));

  const others = settings.notices.filter((notice) => !known.includes(notice));
  return { ...answer, instead, notices: [...known, ...(await citedNotices(reader, others, answer.citations))] };
}

/** A topic goes before the pause, since its message may be an emergency number. Staff are the people, and get answers. */
async function divert(
  reader: Reader,
  question: string,
  { paused, pausedMessage, topics }: AssistantSettings,
  language: string | undefined,
): Promise<{ why: Instead; sentence: string } | null> {
  if (reader.staff) return null;
  const topic = await matchTopic(question, topics);
  if (topic) return { why: "topic", sentence: topic.message ?? ownSentence("topic", question, language) };
  return paused ? { why: "paused", sentence: pausedMessage ?? ownSentence("paused", question, language) } : null;
}
