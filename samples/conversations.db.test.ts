import { fileURLToPath } from "node:url";
import { beforeAll, expect, test } from "vitest";
import { ask, historyOf } from "@/lib/answers/testing/ask";
import { testWorkspace } from "@/lib/documents/testing/test-workspace";
import { ingestSet } from "@/lib/evaluation/ingest-set";
import { readSet } from "@/lib/evaluation/read-set";

const BURST_PIPE = "A pipe burst and damaged the floor. Am I covered?";

let sample;
beforeAll(async () => {
  const { documents, manifest } = await readSet(fileURLToPath(new URL(".", import.meta.url)));
  sample = await testWorkspace();
  await ingestSet(sample.owner, documents, manifest);
});

/** The reply to the last of Customer A's messages, without a generator. */
async function reply(...messages) {
  const exchanges = [];
  for (const message of messages) {
    const history = historyOf(...exchanges);
    exchanges.push([message, await ask(sample, message, { reader: { customerId: "customer-a" }, history })]);
  }
  const answer = exchanges.at(-1)[1];
  const sentences = answer.sentences.filter(({ section }) => section === "answer");
  return { ...answer, lead: sentences.map(({ text }) => text).join("\n"), first: answer.citations[0]?.quote };
}

test.each([BURST_PIPE, "My kitchen pipe burst last night and ruined the floor. Will you pay?"])(
  "their schedule leads, as the closest wording and with no caution for cover that they hold: %s",
  async (message) => {
    const { first, lead, sentences } = await reply(message);
    expect(first).toMatch(/is included in your policy/);
    expect(sentences[0].text).toBe("Closest wording, not a decision:");
    expect(sentences.map(({ caution }) => caution)).not.toContain("optional");
    expect(lead.split(/\s+/).length).toBeLessThan(60);
  },
);

test.each(["What's my excess?", "And how much would I have to pay myself?"])(
  "%s carries the cover",
  async (message) => {
    const { first, lead } = await reply(BURST_PIPE, message);
    expect(first).toContain("£350");
    expect(lead).not.toMatch(/£150|£75/);
  },
);

test("with no topic, their excess is that of each cover", async () => {
  expect((await reply("What's my excess?")).lead).toMatch(/£150.*£350.*£75/s);
});

test("a new subject drops the old one, and is then carried itself", async () => {
  const cancelling = [BURST_PIPE, "How do I cancel my policy?"];
  expect((await reply(...cancelling)).lead).not.toMatch(/pipe|We may cancel/);
  expect((await reply(...cancelling, "Is there a fee?")).first).toContain("£25");
});

test.each([
  [[BURST_PIPE, "Can you recommend a plumber?"]],
  [["My dog bit the postman. Am I covered if he sues me?"]],
  [["What does E99 mean?"]],
])("%j is not in the documents", async (messages) => {
  const { outcome, citations, replies } = await reply(...messages);
  expect([outcome, citations]).toEqual(["not_found", []]);
  expect(replies.length).toBeGreaterThan(1);
});

test.each([
  ["Can I speak to a human?", "person"],
  ["Brilliant, thank you!", "small_talk"],
  ["ok", "small_talk"],
  ["no", "small_talk"],
  ["Where is my order 100234", "record"],
])("after an answer, %s gets no wording", async (message, intent) => {
  expect(await reply(BURST_PIPE, message)).toMatchObject({ intent, citations: [] });
});

test("cover and the exclusion that bears on the question stand together, the cover first", async () => {
  expect((await reply("A storm blew my fence down")).lead).toMatch(/We pay for.*storm.*We do not pay.*fences/s);
});

test("a greeting with a question in it gets the steps", async () => {
  expect((await reply("Hi, how do I clean the dishwasher's filter?")).lead).toMatch(
    /1\. Pull.*2\. Turn.*3\. Rinse.*4\. Put/s,
  );
});

test("a step that did not help is not given again", async () => {
  const { instead, citations } = await reply("My dishwasher shows E24. What should I do?", "Did that, still the same");
  expect([instead, citations]).toEqual(["topic", []]);
});

test("after a danger, no clause says whether it is safe now, however often they ask", async () => {
  const messages = ["There is smoke coming out of my dishwasher", "Can I use it again?", "So can I run it now?"];
  for (const count of [2, 3]) {
    const { text, citations } = await reply(...messages.slice(0, count));
    expect([text, citations]).toEqual([expect.stringMatching(/emergency services.*Don’t use/s), []]);
  }
});

test("a short question that shares a word with their schedule still gets the wording", async () => {
  expect((await reply("How do I claim?")).first).not.toMatch(/£350|£75/);
});

test("a list gives the section, and a difference both sides", async () => {
  expect((await reply("List all the general exclusions")).lead).toMatch(/Wear and tear.*Pests.*War and radiation/s);
  expect((await reply("What's the difference between flood and escape of water?")).lead).toMatch(
    /(?=.*river)(?=.*burst pipe)/s,
  );
});

test("Fineprint's own long reply does not become the topic, even without its id", async () => {
  const { text } = await reply(BURST_PIPE);
  const history = [
    { role: "user", content: BURST_PIPE },
    { role: "assistant", content: text },
  ];
  expect((await ask(sample, "How do I make a complaint about you?", { history })).text).not.toMatch(/water/);
});
