import { expect, test } from "vitest";
import { languageOf } from "./language-of";

const table = (row) => Array.from({ length: 80 }, (_, n) => row(n)).join("\n");

test.each([
  ["en", "We repair or replace a kettle that fails within two years of the day on which you bought it."],
  ["de", "Wir ersetzen das Fahrrad, wenn es aus einem Keller gestohlen wird und mit einem Schloss gesichert war."],
  ["pl", "Ubezpieczenie obejmuje szkody spowodowane przez wodę, która wydostała się z pękniętej rury w mieszkaniu."],
  ["zh", "电池的保修期为六个月，退货时请保留原包装和发票。"],
])("prose in %s is recognised", (code, text) => {
  expect(languageOf(text)).toBe(code);
});

test.each([
  table((n) => `Item: Part ${n}; Price: ${n},50`),
  table((n) => `Code: E${n}; Component: sensor; Action: reset`),
  table((n) => `Item: ${n}; Note: zigzag ${(n * 7919).toString(36)}`),
])("a table of codes and labels is not taken for a foreign language (%#)", (text) => {
  expect(languageOf(text) ?? "en").toBe("en");
});
