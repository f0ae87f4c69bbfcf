import { expect, test } from "vitest";
import { chooseLanguage } from "./choose-language";

test.each([
  ["de-CH", "fr", "de"],
  ["PT_br", "it, fr;q=0.5, es-MX;q=0.8", "es"],
  [undefined, "de;q=0, fr;q=0.1", "fr"],
  ["constructor", "*", "en"],
  [undefined, null, "en"],
])("the page asks for %s and the browser for %s, which gives %s", (asked, accepted, language) => {
  expect(chooseLanguage(asked, accepted)).toBe(language);
});
