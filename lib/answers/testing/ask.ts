import { onTestFinished } from "vitest";
import { answerQuestion } from "@/lib/answers/answer-question";
import { generatorJudge } from "@/lib/answers/judge/generator-judge";
import { connectChatModel } from "@/lib/models/load-generator";
import { type JudgeScript, type Script, scriptedGenerator } from "./scripted-generator";

/** A generator that follows the script for the length of one test. It is its own judge, and by default says yes. */
export async function generatorFor(script: Script, timeoutMs = 20_000, judge?: JudgeScript) {
  const { close, ...server } = await scriptedGenerator(script, judge);
  onTestFinished(close);
  return { ...connectChatModel("scripted", server), timeoutMs, ...server };
}

/** The answer, with the events that were sent on the way. */
export async function ask(
  workspace,
  question: string,
  { generator = null, judge = generator && generatorJudge(generator), history, conversationId, ...choice } = {},
) {
  const events = [];
  const reader = await workspace.reader(choice);
  const options = { conversationId, send: (event) => events.push(event) };
  return { ...(await answerQuestion(reader, { question, history }, { generator, judge }, options)), events };
}
