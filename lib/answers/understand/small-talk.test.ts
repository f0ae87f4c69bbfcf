import { expect, test } from "vitest";
import { readSmallTalk } from "./small-talk";

test.each([
  ["Hi there!", "greeting", "en"],
  ["ok, thank you so much 🙏", "thanks", "en"],
  ["Thanks, that's all", "thanks", "en"],
  ["Vielen Dank!", "thanks", "de"],
  ["你好", "greeting", "zh"],
])("%s is small talk", (message, kind, language) => expect(readSmallTalk(message)).toEqual({ kind, language }));

test.each(["Hi, is my bike covered?", "thanks, and theft?", "hi-fi", "ok", "???"])("%s is searched for", (message) =>
  expect(readSmallTalk(message)).toBeNull(),
);
