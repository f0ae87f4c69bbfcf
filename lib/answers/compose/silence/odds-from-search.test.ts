import { expect, test } from "vitest";
import { tellsAStory } from "./odds-from-search";

test.each([
  ["A branch came through the roof. Will you pay?", true],
  ["my kettle has stopped heating", true],
  ["how long is the warranty", false],
  ["Thanks, is there a fee for that?", false],
])("%s tells a story: %s", (message, isStory) => expect(tellsAStory(message)).toBe(isStory));
