import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { inWorkspace } from "@/db/workspace-transaction";
import { BICYCLE, POLICY } from "@/lib/answers/testing/sample-policy";
import { purgeDocument } from "@/lib/erasure/purge-document";
import { searchConversations } from "@/lib/insights/conversations/search-conversations";
import { listGaps } from "@/lib/insights/gaps/list-gaps";
import { openShop } from "@/lib/insights/testing/open-shop";
import { reportUsage } from "@/lib/insights/usage/report-usage";
import { dataOf, generateBy, session } from "./chat/testing/chat-client";
import { callApi } from "./testing/call-api";

async function shopWithPolicy() {
  const shop = await openShop();
  const policy = await shop.publish("policy.md", POLICY);
  const call = async (route, options) => (await callApi(shop.apiKey, route, options)).body;
  const answer = (question, rest) => call("POST /answers", { body: { question, ...rest } });
  return { ...shop, policy, call, answer };
}

const silent = () => "";
const bicycle = ({ cite }) => `We pay up to £900 for a bicycle stolen from a locked garage ${cite(/£900/)}.`;

const MESSAGES = [
  [BICYCLE, "question", "answered", null, /£900/],
  ["Is there a pensioner rate?", "question", "not_found", null, /could not find/],
  ["Cheers, that is all", "small_talk", "answered", null, /^All right/],
  ["Get me a human", "person", "not_found", "topic", /^Of course/],
  ["The boiler is on fire", "danger", "not_found", "topic", /^Your safety comes first.*emergency.*a person/s],
  ["My husband died on Monday", "distress", "not_found", "topic", /^I’m so sorry.*crisis line/s],
  ["This service is a disgrace", "complaint", "not_found", "topic", /let you down/],
  ["Where has my claim got to?", "record", "not_found", "topic", /^I can’t see accounts.*A person/s],
] as const;

const readIntents = () =>
  generateBy((asked) => (asked.question === BICYCLE ? bicycle(asked) : ""), {
    understand: ({ question }) => ({ intent: MESSAGES.find(([message]) => message === question)[1] }),
  });

test("each intent has its reply, alike in the API, the chat's stream, a reload and a hand-off", async () => {
  const shop = await shopWithPolicy();
  await readIntents();
  const [visitor, id, streamed] = [await session(shop), crypto.randomUUID(), []];
  for (const [message, intent, outcome, instead, said] of MESSAGES) {
    const answer = await shop.answer(message);
    expect(answer).toMatchObject({ intent, outcome, instead, text: expect.stringMatching(said) });
    expect(answer.citations).toHaveLength(message === BICYCLE ? 1 : 0);
    streamed.push(await visitor.say(id, message));
    expect(dataOf(streamed.at(-1), "outcome")).toEqual([
      { intent, outcome, mode: answer.mode, replies: [], ...(instead && { instead }) },
    ]);
    expect(streamed.at(-1).parts.at(-1).text).toBe(answer.text);
  }
  expect((await visitor.conversation(id)).messages.filter(({ role }) => role === "assistant")).toEqual(streamed);

  const handoff = await (await visitor.handOff(id, { email: "a@example.com" })).json();
  const { transcript } = await shop.call("GET /handoffs/{id}", { params: { id: handoff.id } });
  expect(transcript.map(({ answer, instead }) => [answer.intent, instead])).toEqual(
    MESSAGES.map(([, intent, , instead]) => [intent, instead]),
  );
});

test("a turn that is left to a person is no gap, is not unanswered, and is not listed as a miss", async () => {
  const shop = await shopWithPolicy();
  await readIntents();
  const visitor = await session(shop);
  for (const [message] of MESSAGES) await visitor.say(crypto.randomUUID(), message);

  expect((await listGaps(shop.owner)).waiting).toBe(1);
  const figures = { questions: 7, answered: 1, unanswered: 1, other: 5 };
  expect((await reportUsage(shop.owner)).total).toMatchObject(figures);
  const listed = async (outcome) =>
    (await shop.call("GET /answers", { query: { outcome } })).answers.map(({ question }) => question).reverse();
  expect(await listed("not_found")).toEqual(["Is there a pensioner rate?"]);
  expect(await listed("left_to_a_person")).toEqual(MESSAGES.slice(3).map(([message]) => message));
  expect((await searchConversations(shop.owner, { outcome: "not_found" })).conversations).toHaveLength(1);
});

test("a turn of history that names its answer lets a second miss offer a person, unless it was another reader's", async () => {
  const shop = await shopWithPolicy();
  await generateBy(silent);
  const reader = { customerId: "a" };
  const { id: answerId, text } = await shop.answer("Is there a pensioner rate?", { reader });
  const history = [
    { role: "user", content: "Is there a pensioner rate?" },
    { role: "assistant", content: text, answerId },
  ];
  expect((await shop.answer("A student rate?", { reader, history })).text).toContain("talk to a person");
  expect((await shop.answer("A student rate?", { reader: { customerId: "b" }, history })).text).toBe(text);
});

async function searching() {
  const shop = await shopWithPolicy();
  const generator = await generateBy(silent, { understand: () => ({ searches: ["plants killed by frost"] }) });
  const best = async () => (await shop.call("POST /search", { body: { question: BICYCLE } })).passages[0].text;
  return { ...shop, generator, best };
}

test("search goes by the generator's searches and counts their tokens, and past the cap by the question", async () => {
  const { call, generator, best } = await searching();
  await call("PATCH /assistant", { body: { dailyTokens: 100 } });
  expect(await best()).toContain("frost");
  expect(await best()).toContain("bicycle");
  expect((await call("GET /assistant")).tokensToday).toEqual({ spent: 110, cap: 100, isReached: true });
  expect([generator.understood.length, generator.requests.length]).toEqual([1, 0]);
});

test("search shares the rate limit of answers, and past it goes on without the generator", async () => {
  const { apiKey, call, generator, best } = await searching();
  // A key may ask ten times the chat's limit.
  await call("PATCH /assistant", { body: { workspaceLimit: 1 } });
  for (let count = 0; count < 10; count++) expect(await best()).toContain("frost");
  expect(await best()).toContain("bicycle");
  expect(generator.understood).toHaveLength(10);
  expect((await callApi(apiKey, "POST /answers", { body: { question: BICYCLE } })).status).toBe(429);
});

test("the generator matches the workspace's topics, in place of their words, and staff are still answered", async () => {
  const shop = await shopWithPolicy();
  const topics = [{ topic: "a stolen bicycle" }, { topic: "subsidence", message: "Call our surveyors." }];
  await shop.call("PATCH /assistant", { body: { topics } });
  const CRACKS = "The wall has cracks and the doors stick";
  const generator = await generateBy((asked) => (asked.question === BICYCLE ? bicycle(asked) : ""), {
    understand: ({ question }) => ({ topic: question === CRACKS ? 2 : question === BICYCLE ? null : 3 }),
  });
  expect(await shop.answer(CRACKS)).toMatchObject({ outcome: "not_found", instead: "topic", text: topics[1].message });
  expect(generator.understood[0].data.topics).toMatchObject(topics.map(({ topic }, at) => ({ id: at + 1, topic })));
  expect(generator.requests).toEqual([]);
  expect(await shop.answer(BICYCLE)).toMatchObject({ outcome: "answered", instead: null });
  expect(await shop.answer("Is this on a topic that there is not?")).toMatchObject({ instead: null });
  expect(await shop.answer(CRACKS, { reader: { staff: true } })).toMatchObject({ instead: null });
});

test("the generator matches a curated question, and the reader gets only the answer for their audience and product", async () => {
  const shop = await shopWithPolicy();
  const [DESCALE, OVERRIDE] = ["How do I descale it?", "How do I override the lock?"];
  await shop.publish("kettle.md", "# Kettle\n\nFill it to the line.", { product: "Kettle" });
  await shop.publish("iron.md", "# Iron\n\nEmpty it after use.", { product: "Iron" });
  await shop.curate(DESCALE, "Boil vinegar in it.", { products: ["Kettle"] });
  await shop.curate(DESCALE, "Press the clean button.", { products: ["Iron"] });
  await shop.curate(OVERRIDE, "Enter the master code.", { audience: ["staff"] });
  let understanding = {};
  const generator = await generateBy(silent, {
    understand: () => ({ curated: [1, 2, 3], curatedIsAll: true, ...understanding }),
  });
  const FURRED = "It is all furred up inside";
  expect(await shop.answer(FURRED, { product: "Kettle" })).toMatchObject({
    mode: "quoted",
    text: "Boil vinegar in it.",
  });
  expect(generator.understood[0].data.curated).toEqual([{ id: 1, questions: [DESCALE], products: ["Kettle"] }]);
  expect(await shop.answer(FURRED)).toMatchObject({
    outcome: "clarify",
    replies: [{ product: "Iron" }, { product: "Kettle" }],
  });
  understanding = { product: "Iron" };
  expect((await shop.answer(FURRED)).text).toBe("Press the clean button.");
  understanding = {};
  expect(await shop.answer(OVERRIDE, { product: "Toaster" })).toMatchObject({ outcome: "not_found", replies: [] });
  const shown = [...generator.understood, ...generator.requests].map(({ data: { message, ...rest } }) => rest);
  expect(JSON.stringify(shown)).not.toMatch(/override|master code/);
  expect((await shop.answer(OVERRIDE, { product: "Toaster", reader: { staff: true } })).text).toBe(
    "Enter the master code.",
  );
});

test("what was understood leaves an answer's record with a deleted document, at once and then for good", async () => {
  const shop = await shopWithPolicy();
  const understood = { question: "What is the bicycle limit?", searches: ["Lantern bicycle stolen"], level: "Gold" };
  await generateBy(bicycle, { understand: () => understood });
  const params = { id: (await shop.answer(BICYCLE)).id };
  const recorded = async () => (await shop.call("GET /answers/{id}", { params })).record.understood;
  expect(await recorded()).toEqual(understood);

  await shop.call("DELETE /documents/{id}", { params: { id: shop.policy.id } });
  expect(await recorded()).toBeUndefined();
  await purgeDocument(shop.worker, shop.policy.id);
  const rows = await inWorkspace(shop.owner, (tx) =>
    tx.execute(sql`select record -> 'understood' as kept from answers`),
  );
  expect([...rows]).toEqual([{ kept: null }]);
});
