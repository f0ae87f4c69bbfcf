import { expect, test } from "vitest";
import { readPrompt } from "./script-replies";

const fenced = (tag, row) => `<${tag}>\n${JSON.stringify(row)}\n</${tag}>`;
const question = "whats my excess";
const isTrialWith = (line) =>
  readPrompt(`${fenced("sources", { lines: { 1: line } })}\n${fenced("question", { question })}`).isTrial;

test("a customer's message in the words of a trial's item is not taken for it", () => {
  expect(readPrompt(fenced("message", { text: question })).isTrial).toBe(false);
  expect([isTrialWith("The excess is £250."), isTrialWith("Baggage: €60")]).toEqual([false, true]);
});
