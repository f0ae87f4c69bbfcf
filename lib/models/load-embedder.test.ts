import { expect, test } from "vitest";
import { loadEmbedder } from "./load-embedder";
import { testModels } from "./testing/test-models";

const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);
const embed = async ({ name }, texts) => (await loadEmbedder(name)).embed(texts, "passage");
const texts = [
  "We pay for damage when water leaks from the plumbing in your home.",
  "Your subscription renews each month until you cancel it.",
  "Hold the power button for ten seconds to restart the device.",
  "Luggage left unattended in a public place is not insured. ".repeat(8),
];

test("the converted 8-bit embedder agrees with a ready export of the same model", async () => {
  const [converted, ready] = [await embed(testModels.embedder, texts), await embed(testModels.readyExport, texts)];
  expect(converted).toHaveLength(texts.length);
  for (const [at, vector] of converted.entries()) expect(dot(vector, ready[at])).toBeGreaterThan(0.98);
  expect(dot(converted[0], ready[1])).toBeLessThan(0.5);
});

test("a text's vector does not depend on its batch, its thread or other callers", async () => {
  const alone = [];
  for (const text of texts) alone.push(...(await embed(testModels.embedder, [text])));
  const many = Array(8).fill(texts).flat();
  const together = await Promise.all([many, texts.toReversed()].map((batch) => embed(testModels.embedder, batch)));
  expect(together).toEqual([Array(8).fill(alone).flat(), alone.toReversed()]);
});

test.each([testModels.embedder, testModels.multilingual])("$name gives any text a unit vector", async (model) => {
  const odd = ["", " \n", "\0\ud800", "🙂𓀀", "[SEP] </s>", "x".repeat(1_000_000)];
  const vectors = await embed(model, odd);
  expect(vectors.map((vector) => [vector.length, dot(vector, vector)])).toEqual(
    odd.map(() => [384, expect.closeTo(1)]),
  );
  expect(await embed(model, [])).toEqual([]);
});

test.each([
  ["家里水管漏水，可以赔偿吗？", 0],
  ["Wie kündige ich mein Abonnement?", 1],
  ["Comment redémarrer l'appareil ?", 2],
])("the multilingual embedder finds the English passage for %s", async (question, wanted) => {
  const [query, ...passages] = await embed(testModels.multilingual, [question, ...texts]);
  const scores = passages.map((passage) => dot(query, passage));
  expect(scores.indexOf(Math.max(...scores))).toBe(wanted);
});

test("a converted XLM-R agrees with a float forward pass of the published weights", async () => {
  const expected = [0.021, -0.01, 0.074, 0.004, 0.058, 0.039, 0.04, 0.014, 0.016, 0, -0.087, -0.015];
  const [vector] = await (await loadEmbedder(testModels.intents.name)).embed(["Wo ist meine Bestellung?"], "query");
  expect(Math.max(...expected.map((value, at) => Math.abs(value - vector[at])))).toBeLessThan(0.015);
});
