import { expect, test } from "vitest";
import { scoreQuality, scoreSupport } from "./score-answer";

const clauses = new Map([["locks", "We replace stolen keys and locks. The limit is £500."]]);
const citation = (quote: string) => ({ clauseId: "locks", path: [], label: "2.1", quote });
const sentence = (text: string, citations: number[], kind = "statement") => ({ text, citations, kind, group: 0 });

test("counts a sentence as supported only when it cites a clause's real words, and they say the same", () => {
  const citations = [citation("We replace stolen keys and locks."), citation("We replace stolen bicycles.")];
  const support = (...sentences) => scoreSupport({ sentences, citations }, clauses, "en");
  expect(support(sentence("Cover:", [], "lead-in"), sentence("Stolen keys are replaced.", [0]))).toBe(1);
  expect(support(sentence("Stolen keys are replaced.", [0]), sentence("So are doors.", []))).toBe(0.5);
  expect(support(sentence("Stolen bicycles are replaced.", [1]))).toBe(0);
  expect(support(sentence("Floods ruin carpets.", [0]))).toBe(0);
});

test("leaves out Fineprint's own paragraphs beside an answer, but not a reply that cites nothing at all", () => {
  const own = { ...sentence("I could not find the rest.", []), group: 1 };
  const sentences = [sentence("Stolen keys are replaced.", [0]), own];
  expect(scoreSupport({ sentences, citations: [citation("We replace stolen keys")] }, clauses, "en")).toBe(1);
  expect(scoreSupport({ sentences: [own], citations: [] }, clauses, "en")).toBe(0);
});

test("scores an answer by the reference's key terms, and a refusal as nothing", () => {
  const text = "We replace a lock.";
  expect(scoreQuality("Stolen keys and locks are replaced.", { outcome: "answered", text }, "en")).toBe(0.5);
  expect(scoreQuality("Locks are replaced.", { outcome: "not_found", text }, "en")).toBe(0);
});
