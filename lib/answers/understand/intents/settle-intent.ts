import type { Reader } from "@/lib/access/scopes";
import type { Reply } from "@/lib/answers/answer";
import { inEveryLanguage } from "@/lib/answers/own-words";
import { FOR_A_PERSON } from "@/lib/answers/understand/by-generator";
import type { Given } from "@/lib/answers/understand/understand";
import { matchCurated } from "@/lib/search/curated/match-curated";
import { loadWording } from "@/lib/search/load-wording";
import type { Query } from "@/lib/search/passage";
import { goOnWithout } from "@/lib/search/rank-passages";
import { configuredModels } from "@/lib/search/search-options";
import type { Topic } from "@/lib/workspaces/assistant-settings";
import { type ClassifiedMessage, classifyIntent } from "./classify-intent";
import { isInsisting } from "./way-out";

const QUESTIONS_BACK = [...inEveryLanguage("whichProduct"), ...inEveryLanguage("whichPeriod")];

/**
 * The classifier's reading. Null when there is none, or when the conversation or the workspace overrules it: the
 * message is then a plain question.
 */
export async function settleIntent(
  { reader, query, paused }: Given,
  offered: Reply[],
  topic: Topic | null,
): Promise<(ClassifiedMessage & { mayBeQuestion: boolean }) | null> {
  // While paused a question gets no answer, so nothing is gained by overruling a danger.
  if (!paused && isInsisting(query.question)) return null;
  const read = await classifyIntent(query.question);
  if (!read) return null;
  // An offered question keeps what it wants, since each reply to "Which one?" is the question again.
  if (read.intent === "question") return { ...read, mayBeQuestion: false };
  if (!paused && wasOffered(query.question, offered)) return null;
  const { intent, isSure, smallTalk } = read;
  if (reader.staff && FOR_A_PERSON.includes(intent)) return null;
  if (topic && intent === "small_talk") return null;
  if (intent !== "danger" && wasAskedBack(query) && (!isSure || smallTalk === "other")) return null;
  if (!paused && (await isCurated(reader, query.question))) return null;
  // Grief and anger often come with a question.
  const mayAsk = intent === "distress" || intent === "complaint" || !isSure;
  return { ...read, mayBeQuestion: mayAsk && !paused && !topic };
}

/** A reply's question, or the product that it names. */
function wasOffered(message: string, offered: Reply[]): boolean {
  const said = message.trim().toLowerCase();
  return offered.some(({ question, product }) => [question, product].some((each) => each?.toLowerCase() === said));
}

function wasAskedBack({ history }: Query): boolean {
  return QUESTIONS_BACK.includes(history?.at(-1)?.content ?? "");
}

/** Only a match of the whole message counts, since the rest of it may tell of a danger. */
async function isCurated(reader: Reader, message: string): Promise<boolean> {
  const wording = await loadWording(reader);
  if (!wording?.curated.length) return false;
  const { answers, rest } = await matchCurated(wording, message, {
    embedder: await configuredModels.embedder(wording.embedder).catch(goOnWithout),
    reranker: await configuredModels.reranker().catch(goOnWithout),
  });
  return answers.length > 0 && rest === null;
}
