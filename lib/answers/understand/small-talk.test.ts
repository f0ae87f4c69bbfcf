import { expect, test } from "vitest";
import { replyToSmallTalk } from "./small-talk";

test.each([
  ["Hi there!", /^Hello/],
  ["ok, thank you so much 🙏", /welcome/],
  ["Thanks, that's all", /welcome/],
  ["Vielen Dank!", /^Gern/],
  ["你好", /^您好/],
])("%s gets a short reply", (message, reply) => expect(replyToSmallTalk(message)).toMatch(reply));

test.each(["Hi, is my bike covered?", "thanks, and theft?", "hi-fi", "ok", "???"])("%s is searched for", (message) =>
  expect(replyToSmallTalk(message)).toBeNull(),
);
