import { onTestFinished } from "vitest";
import { answerQuestion } from "@/lib/answers/answer-question";
import { connectOpenAi } from "@/lib/models/connect-openai";
import { type Script, scriptedGenerator } from "./scripted-generator";

/** A generator that follows the script for the length of one test. */
export async function generatorFor(script: Script, timeoutMs = 20_000) {
  const { url, requests, close } = await scriptedGenerator(script);
  onTestFinished(close);
  return { name: "scripted", model: connectOpenAi({ url }).chat("scripted"), timeoutMs, url, requests };
}

/** The answer, with the events that were sent on the way. */
export async function ask(workspace, question: string, { generator = null, history, conversationId, ...choice } = {}) {
  const events = [];
  const reader = await workspace.reader(choice);
  const options = { conversationId, send: (event) => events.push(event) };
  return { ...(await answerQuestion(reader, { question, history }, { generator }, options)), events };
}
