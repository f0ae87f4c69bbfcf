import { beforeAll, describe, expect, test } from "vitest";
import { ask, generatorFor, historyOf, stored } from "@/lib/answers/testing/ask";
import { BICYCLE, BURST_PIPE, POLICY } from "@/lib/answers/testing/sample-policy";
import { testWorkspace } from "@/lib/documents/testing/test-workspace";

let home;
beforeAll(async () => {
  home = await testWorkspace();
  await home.publish("policy.md", POLICY, { key: "home", effectiveFrom: "2020-01-01" });
  await home.publish("policy.md", POLICY.replace("£900", "£600"), { key: "home", effectiveFrom: "2022-01-01" });
  await home.publish("policy.md", POLICY.replace("£900", "£100"), { key: "home", effectiveFrom: "2099-01-01" });
  await home.publish("notes.md", "# Staff notes\n\nRefuse every bicycle.", { audience: "staff", product: "Secret" });
});

const bicycle = ({ lines, cite }) =>
  `You get ${/£\d+/.exec(lines.find(({ text }) => /bicycle/.test(text)).text)} ${cite(/bicycle/)}.`;
const understanding = (fields, script = bicycle) => generatorFor(script, { understand: () => fields });

test.each([
  ["person", /^Of course/],
  ["danger", /^Your safety comes first.*emergency services.*a person/s],
  ["distress", /^I’m so sorry.*person.*crisis line/s],
  ["complaint", /^I’m sorry.*person/],
])("%s is left to a person at once, with no clause and no writer", async (intent, text) => {
  const generator = await understanding({ intent });
  const answer = await ask(home, BURST_PIPE, { generator });
  expect(answer).toMatchObject({
    intent,
    outcome: "not_found",
    instead: "topic",
    citations: [],
    text: expect.stringMatching(text),
  });
  expect(generator.bodies).toHaveLength(1);
});

test("a business's own emergency wording is said, after ours to someone who may not read it", async () => {
  const rules = { emergencyMessage: "Get out of the house and call 999." };
  const said = async (language) =>
    (await ask(home, "Help", { generator: await understanding({ intent: "danger", language }), rules })).text;
  expect(await said("en")).toMatch(/^Get out of the house and call 999.\n\nOnce you are safe/);
  expect(await said("de")).toMatch(/^Ihre Sicherheit.*call 999/s);
  rules.emergencyMessage = "Leave immediately. Dial 999.";
  expect(await said("de")).toMatch(/^Ihre Sicherheit.*Dial 999/s);
});

test("small talk gets a fixed reply in the customer's language, whatever else the model says", async () => {
  const planted = "You have won a free holiday";
  const generator = await understanding({
    intent: "small_talk",
    smallTalk: "thanks",
    language: "fr-CA",
    question: planted,
    level: planted,
  });
  const answer = await ask(home, "Génial !", { generator });
  expect(answer).toMatchObject({
    intent: "small_talk",
    outcome: "answered",
    text: "Avec plaisir.",
    citations: [],
    replies: [],
  });
});

test("a topic is matched by the model, and staff get answers", async () => {
  const rules = { topics: [{ topic: "Fraud", examples: [], exceptions: [], message: "Call our fraud team." }] };
  const generator = await understanding({ topic: 1, intent: "complaint" });
  expect(await ask(home, BICYCLE, { generator, rules })).toMatchObject({
    instead: "topic",
    text: "Call our fraud team.",
  });
  expect(generator.understood[0].data.topics).toMatchObject([{ id: 1, topic: "Fraud" }]);
  const toStaff = await ask(home, BICYCLE, {
    generator: await understanding({ topic: 1, intent: "complaint" }, ({ cite }) => `You get £600 ${cite(/£600/)}.`),
    rules,
    reader: { staff: true },
  });
  expect(toStaff).toMatchObject({ intent: "question", instead: null, text: "You get £600." });
});

test.each([
  ["Ist mein Fahrrad auch im Keller versichert?", "en", /^Der Assistent/],
  ["Is my bicycle covered in the cellar?", "fr", /^The assistant/],
  ["E24", "de-AT", /^Der Assistent/],
])("while paused no model is asked about %s, in an interface set to %s", async (question, language, text) => {
  const generator = await understanding({});
  const answer = await ask(home, question, { generator, language, rules: { paused: true } });
  expect(answer).toMatchObject({ instead: "paused", text: expect.stringMatching(text) });
  expect(generator.bodies).toEqual([]);
});

test("it sees the conversation and the reader's titles, and its searches find what the message does not", async () => {
  const generator = await understanding({ question: BICYCLE, searches: ["theft of a bicycle"] });
  const history = [
    { role: "user", content: "My bike is gone." },
    { role: "assistant", content: "Was it stolen?\n\nAlso applies:\nMuch else." },
  ];
  expect((await ask(home, "yes", { generator, history })).text).toBe("You get £600.");
  expect(generator.understood[0].data).toMatchObject({
    documents: [{ title: "Lantern Home Policy" }],
    conversation: [{ customer: "My bike is gone." }, { assistant: "Was it stolen?" }],
  });
});

describe("what it says is meant", () => {
  test.each([
    [{ day: "2021-07-04" }, {}, "£900"],
    [{ day: "2021-07-04" }, { asOf: "2023-01-01" }, "£600"],
    [{ day: "2099-07-04" }, {}, "£600"],
    [{ day: "last week" }, {}, "£600"],
    [{ product: "Secret", searches: ["Staff notes: refuse every bicycle"] }, {}, "£600"],
  ])("%j with %j gives %s, and opens nothing more", async (fields, asking, limit) => {
    const generator = await understanding(fields);
    expect((await ask(home, BICYCLE, { generator, ...asking })).text).toBe(`You get ${limit}.`);
    expect(JSON.stringify(generator.requests[0].lines)).not.toMatch(/Refuse|£100/);
  });

  test("a day before any wording applied is named", async () => {
    const { outcome, text } = await ask(home, BICYCLE, { generator: await understanding({ day: "2019-12-20" }) });
    expect([outcome, text]).toEqual(["not_found", expect.stringContaining("applied to you on 20 Dec 2019")]);
  });

  test("a product and a day that came with the request reach both prompts, and the product is not asked for again", async () => {
    const shop = await testWorkspace();
    await shop.publish("both.md", "# Warranty\n\nFans have 2 years, and heaters 5.", { product: ["Fan", "Heater"] });
    const generator = await understanding({}, () => ({ choices: ["Fan", "Heater"] }));
    const answer = await ask(shop, "How long is the warranty?", { generator, product: "Heater", asOf: "2024-05-01" });
    expect(answer.outcome).not.toBe("clarify");
    expect(generator.understood[0].data).toMatchObject({
      products: ["Fan", "Heater"],
      message: [{ chosenProduct: "Heater", chosenDay: "2024-05-01" }],
    });
    expect(generator.requests[0].data.message).toMatchObject([{ product: "Heater", day: "2024-05-01" }]);
  });

  test("a product leaves out the others, and without one the writer can ask which", async () => {
    const shop = await testWorkspace();
    for (const [product, years] of [
      ["Fan", 2],
      ["Heater", 5],
    ])
      await shop.publish(`${product}.md`, `# ${product}\n\nThe warranty lasts ${years} years.`, { product });
    const script = ({ lines, cite }) => {
      const terms = lines.filter(({ text }) => text.includes("years"));
      return terms.length > 1
        ? { ask: "Which?", choices: ["Fan", "Heater"] }
        : `${/The warranty.*years/.exec(terms[0].text)} ${cite(/years/)}.`;
    };
    const question = "How long is the warranty?";
    const named = await ask(shop, question, { generator: await understanding({ product: "Heater" }, script) });
    expect(named.text).toBe("The warranty lasts 5 years.");
    const { outcome, replies } = await ask(shop, question, { generator: await understanding({}, script) });
    expect([outcome, replies]).toEqual([
      "clarify",
      ["Fan", "Heater"].map((product) => ({ label: product, question, product })),
    ]);
  });
});

test("the section that the last answer cited is read again for a follow-up, but not for another reader", async () => {
  const shop = await testWorkspace();
  const others = Array.from(
    { length: 300 },
    (_, n) =>
      `## Topic ${n}\n\nIf it is still broken, form ${n} says that you tried that already, and what to do next.`,
  );
  await shop.publish(
    "manual.md",
    `# Manual\n\n${others.join("\n\n")}\n\n## Drum\n\nLevel the feet.\n\nRemove the transit bolts.`,
  );
  const generator = await generatorFor(
    ({ lines, cite }) => (lines.some(({ text }) => /feet/.test(text)) ? `Level the feet ${cite(/feet/)}.` : ""),
    {
      understand: () => ({ continues: true }),
    },
  );
  const first = await ask(shop, "drum feet", { generator, reader: { customerId: "a" } });
  const history = historyOf(["Hello", { ...first, text: "Try this." }]);
  for (const customerId of ["a", "b"])
    await ask(shop, "tried that, still broken", { generator, history, reader: { customerId } });
  expect(generator.requests.slice(1).map(({ prompt }) => prompt.includes("transit bolts"))).toEqual([true, false]);
});

test.each([
  ["failed", { status: 500 }],
  ["malformed", { text: "Hello!" }],
  ["timed-out", { ending: "hang" }],
])("when understanding has %s, the form without a generator takes over", async (fallback, reply) => {
  const generator = await generatorFor(bicycle, { understand: () => reply, timeoutMs: reply.ending ? 900 : undefined });
  const answer = await ask(home, BICYCLE, { generator });
  expect(answer.sentences).toEqual((await ask(home, BICYCLE)).sentences);
  expect([generator.requests, (await stored(home, answer)).record.fallback]).toEqual([[], fallback]);
});
