import { expect, test } from "vitest";
import { answersDiffer } from "./answers-differ";

const tried = (mode: string, text: string, quote: string, evidence: string, more = {}) => ({
  answer: {
    outcome: "answered",
    mode,
    sentences: [{ text, quoted: mode === "quoted", section: "answer", citations: [0], ...more }],
    citations: [{ quote }],
  },
  passages: [{ excerpts: [{ clause: { text: evidence, label: "", bodyStart: 0, stance: null } }] }],
});

const quoted = (text: string, more = {}) => tried("quoted", text, text, text, more);

test.each([
  ["another figure", quoted("We pay £5."), quoted("We pay £7."), true],
  ["the same words as an exclusion", quoted("Storms"), quoted("Storms", { excluded: true }), true],
  ["other typesetting", quoted("The insurer’s ﬁne"), quoted("The insurer's fine"), false],
  [
    "a generator's other words and citations for the same evidence",
    tried("written", "Yes.", "We pay", "We pay £5."),
    tried("written", "Sure.", "£5", "We pay £5."),
    false,
  ],
  [
    "a written answer from changed words",
    tried("written", "Yes.", "£5", "We pay £5."),
    tried("written", "Yes.", "£7", "We pay £7."),
    true,
  ],
])("tells whether it is a difference: %s", (_, before, after, differs) => {
  expect(answersDiffer(before, after)).toBe(differs);
});
