import { expect, test } from "vitest";
import { detectLanguage } from "./detect-language";

const ENGLISH =
  "We will repair or replace your bicycle if it is stolen from your home while it is locked to the wall. ";
const GERMAN = "Wir ersetzen das Fahrrad, wenn es aus der Wohnung gestohlen wird und mit einem Schloss gesichert war. ";

test.each([
  [ENGLISH, "en"],
  [GERMAN, "de"],
  ["Nous remplaçons votre vélo s'il est volé dans votre logement alors qu'il était attaché avec un antivol.", "fr"],
  ["KX-200 的电池可以更换吗", "zh"],
  ["バッテリーは交換できますか", "ja"],
  ["Reset it", null],
  ["12 34 56 78 90 ".repeat(20), null],
  ["", null],
])("%s is %s", (text, language) => {
  expect(detectLanguage(text)).toBe(language);
});

test("a long text is not judged by its opening", () => {
  expect(detectLanguage(ENGLISH.repeat(30) + GERMAN.repeat(500))).toBe("de");
});
