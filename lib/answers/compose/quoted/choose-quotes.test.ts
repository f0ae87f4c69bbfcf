import { expect, test } from "vitest";
import { wordsIn } from "@/lib/answers/draft";
import { passageOf } from "@/lib/answers/testing/passage-of";
import { chooseQuotes } from "./choose-quotes";

const chosen = (question, ...passages) => chooseQuotes(question, passages).map((quotes) => quotes.map(wordsIn));

test("the best passage keeps its conditions, and a later one gives only what bears on the question", () => {
  const best = passageOf({ text: "We replace stolen keys. Tell the police first." });
  const next = passageOf({ text: "Our office is in town. Stolen cards are not included." });
  expect(chosen("My keys were stolen", best, next, passageOf({ text: "We pay for storms." }))).toEqual([
    ["We replace stolen keys.", "Tell the police first."],
    ["Stolen cards are not included."],
  ]);
});

test("a title page does not lead, and the product's name picks no sentence", () => {
  const passages = [
    passageOf({ kind: "section", text: "Breeze Dryer", bodyStart: 12 }),
    passageOf({ text: "A rattle means a loose foot." }),
    passageOf({ text: "Thank you for buying a Breeze dryer." }),
  ].map((passage) => ({ ...passage, title: "Breeze Dryer" }));
  expect(chosen("My Breeze dryer has a rattle", ...passages)).toEqual([["A rattle means a loose foot."]]);
});

test("a lead-in is not left hanging without its list", () => {
  const hanging = passageOf({ text: "For stolen keys the following applies:" });
  expect(chosen("stolen keys", passageOf({ text: "We replace stolen keys." }), hanging)).toEqual([
    ["We replace stolen keys."],
  ]);
});
