import { expect, test } from "vitest";
import { ownSentence } from "./own-sentences";

test.each([
  ["Ist mein Fahrrad auch im Keller versichert?", "en", /^Der Assistent/],
  ["Est-ce que mon vélo est assuré dans la cave ?", undefined, /^L’assistant/],
  ["¿Cubre el seguro una bicicleta en el sótano?", "de", /^El asistente/],
  ["Is my bicycle covered in the cellar?", "fr", /^The assistant/],
  ["E24", "de-AT", /^Der Assistent/],
  ["我的自行车有保险吗", "es", /^El asistente/],
  ["E24", "constructor", /^The assistant/],
])("%s, in an interface set to %s", (question, language, sentence) => {
  expect(ownSentence("paused", question, language)).toMatch(sentence);
});
