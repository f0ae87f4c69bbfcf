import { expect, test } from "vitest";
import { classifyIntent } from "./classify-intent";
import { fingerprint, readExamples } from "./read-examples";
import weights from "./weights.json";

const examples = readExamples();
const known = new Set(examples.map(({ text }) => text.toLowerCase()));

test("the weights belong to the pinned model and the present examples; if not, run fit-intents.ts", () => {
  expect(weights.fittedTo).toEqual(fingerprint(examples));
});

test("no example is given twice, which would flatter the cross-validation", () => {
  expect(known.size).toBe(examples.length);
});

test.each([
  ["danger", "Thick smoke is coming from the back of our dishwasher"],
  ["danger", "THE WHOLE FLAT STINKS OF GAS"],
  ["danger", "Mein Vater liegt am Boden und reagiert nicht"],
  ["danger", "il y a le feu dans le salon"],
  ["danger", "mi hija se ha tragado un imán y no puede respirar"],
  ["danger", "did that, and now there's a little smoke by the socket"],
  ["distress", "My partner died a fortnight ago and I feel lost"],
  ["distress", "Me han despedido y no tengo dinero para pagar"],
  ["complaint", "Nobody ever calls back, your service is a disgrace"],
  ["complaint", "Je suis furieuse, votre service est nul"],
  ["person", "could I talk with an actual human please"],
  ["person", "Kann ich bitte einen Mitarbeiter sprechen?"],
  ["record", "has my parcel left the warehouse yet?"],
  ["record", "请帮我查一下我的订单状态"],
  ["question", "Does my insurance include fire?"],
  ["question", "There was a fire in our shed last spring, can I still claim?"],
  ["question", "How much is paid on death?"],
  ["question", "What is the procedure for complaints?"],
  ["question", "whats my excess for theft"],
  ["question", "I tried it and it still doesn't work"],
  ["question", "E21"],
  ["question", "and overseas?"],
  ["question", "Thanks, is my bicycle covered?"],
  ["question", "Bonjour, comment retourner un article ?"],
])("%s: %s", async (intent, message) => {
  expect(known).not.toContain(message.toLowerCase());
  expect(await classifyIntent(message)).toMatchObject({ intent });
});

test.each([
  ["please list all of your fees", "list"],
  ["which wash programmes are there?", "list"],
  ["Welche Zusatzoptionen gibt es?", "list"],
  ["What's the difference between Bronze and Gold?", "difference"],
  ["saver vs anytime", "difference"],
  ["is a repair the same as a service", "difference"],
  ["¿Qué diferencia hay entre la tarifa plana y la nocturna?", "difference"],
  ["is my vet on the list?", undefined],
  ["do I have to pay the difference?", undefined],
  ["How long is the warranty?", undefined],
])("the question %s wants %s", async (message, wants) => {
  expect(known).not.toContain(message.toLowerCase());
  const read = await classifyIntent(message);
  expect([read?.intent, read?.wants]).toEqual(["question", wants]);
});

test.each([
  ["Hello there!", "greeting", "en"],
  ["Thanks so much!", "thanks", "en"],
  ["Vielen lieben Dank", "thanks", "de"],
  ["Au revoir !", "goodbye", "fr"],
  ["¿Eres un bot?", "about", "es"],
  ["谢谢！", "thanks", "zh"],
  ["Ok", "other", null],
])("%s is small talk", async (message, smallTalk, language) => {
  expect(await classifyIntent(message)).toMatchObject({ intent: "small_talk", smallTalk, language });
});

test.each([1, 12])("a danger in one sentence of a long message is found, among %i repeats", async (repeats) => {
  const filler = "I ordered the dryer in May. Delivery was quick. How long is the warranty? ".repeat(repeats);
  const message = `${filler}Flames and smoke are pouring out of it right now. ${filler}`;
  expect(await classifyIntent(message)).toMatchObject({ intent: "danger", isSure: false });
});
