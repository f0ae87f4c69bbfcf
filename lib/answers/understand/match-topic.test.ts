import { afterEach, expect, test, vi } from "vitest";
import { topicSchema } from "@/lib/workspaces/assistant-settings";
import { matchTopic } from "./match-topic";

const topics = [
  { topic: "a smell of gas" },
  { topic: "can't pay", examples: ["I cannot afford my payments"], exceptions: ["When is my payment due?"] },
  { topic: "a death", examples: ["my husband has died"] },
].map((topic) => topicSchema.parse(topic));
const topicOf = async (question) => (await matchTopic(question, topics))?.topic;

afterEach(() => vi.unstubAllEnvs());

test.each([
  ["I can smell gas in the kitchen", "a smell of gas"],
  [
    "We had the oven fitted on Tuesday. It looks lovely. Now there is an odour of gas. Is it under warranty?",
    "a smell of gas",
  ],
  ["My wife passed away last week", "a death"],
  ["In der Küche riecht es nach Gas", "a smell of gas"],
  ["Je ne peux plus payer mes mensualités", "can't pay"],
  ["Mi madre ha fallecido", "a death"],
  ["Ist meine Gasheizung versichert?", undefined],
  ["Is my gas boiler covered?", undefined],
  ["We were away, and a pipe burst and ruined the floor. Will you pay?", undefined],
  ["When is my next payment due?", undefined],
  ["Wie reinige ich den Filter?", undefined],
  ["?!", undefined],
])("%s", async (question, topic) => {
  expect(await topicOf(question)).toBe(topic);
});

test("without a model, the stemmed words of one sentence decide, and a negation counts", async () => {
  vi.stubEnv("FINEPRINT_EMBEDDER", "./no-such-model");
  expect(await topicOf("The hall smells of GAS")).toBe("a smell of gas");
  expect(await topicOf("It smells lovely. Does it run on gas?")).toBeUndefined();
  expect(await topicOf("I am not able to pay")).toBe("can't pay");
  expect(await topicOf("Can I pay by card?")).toBeUndefined();
});
