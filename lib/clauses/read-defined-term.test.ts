import { expect, test } from "vitest";
import { readDefinedTerm } from "./read-defined-term";

test.each([
  ["“Approved lock” means a lock on our list.", "Approved lock"],
  ['The term "Rider" shall mean the hirer.', "Rider"],
  ["SERVICE YEAR means twelve months.", "SERVICE YEAR"],
  ["本条例所称电动车，是指以电池驱动的车辆。", "电动车"],
  ["This means you pay less.", null],
  ["Choosing a longer term means you pay less.", null],
  ["A red light means that the battery is flat.", null],
])("%s defines %s", (text, term) => {
  expect(readDefinedTerm(text)).toBe(term);
});
