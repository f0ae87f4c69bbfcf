import { expect, test } from "vitest";
import { cutSentences } from "./cut-sentences";
import { readStatements } from "./read-statements";

async function read(tokens) {
  const statements = [];
  for await (const statement of readStatements(cutSentences(tokens))) statements.push(statement);
  return statements;
}

test.each([
  [
    "markers before the full stop",
    "We pay £1,500.50 [1]. See No. 5, e.g. for bicycles [2][3]. Done [1, 2].",
    [
      ["We pay £1,500.50.", 1],
      ["See No. 5, e.g. for bicycles.", 2, 3],
      ["Done.", 1, 2],
    ],
  ],
  [
    "markers after it",
    "We pay for storms.[1] We pay for floods. [2] [13] Theft is paid!\n[4]",
    [
      ["We pay for storms.", 1],
      ["We pay for floods.", 2, 13],
      ["Theft is paid!", 4],
    ],
  ],
  [
    "a quotation of two sentences",
    'It says "Stop the car. Call us at once." [1] Then wait for help [2].',
    [
      ['It says "Stop the car. Call us at once."', 1],
      ["Then wait for help.", 2],
    ],
  ],
  [
    "a verdict, joined to its reason",
    "**Yes** [1]. We pay for *storms* 🌩 [2]. **Floods** are paid too [3].",
    [
      ["Yes. We pay for storms 🌩.", 1, 2],
      ["Floods are paid too.", 3],
    ],
  ],
  [
    "a verdict in other words, inches and a range of sources",
    'Yes, absolutely [1]. A 27" screen is paid for [2-4]. Yes, your claim is accepted [1]. We pay for glass [2].',
    [
      ['Yes, absolutely. A 27" screen is paid for.', 1, 2, 3, 4],
      ["Yes, your claim is accepted. We pay for glass.", 1, 2],
    ],
  ],
  [
    "steps under a lead-in",
    "To reset it:\n1. Hold the button [2].\n2. Wait for the light [2].\n* Let go [3]",
    [
      ["Hold the button.", 2],
      ["Wait for the light.", 2],
      ["Let go", 3],
    ],
  ],
  [
    "a script without spaces",
    "我们赔偿水管爆裂【1】。盗窃不赔。[2]",
    [
      ["我们赔偿水管爆裂。", 1],
      ["盗窃不赔。", 2],
    ],
  ],
])("%s read the same at every split point", async (_, text, expected) => {
  const whole = await read([text]);
  expect(whole.map(({ text, sources }) => [text, ...sources])).toEqual(expected);
  for (let at = 1; at < text.length; at++) expect(await read([text.slice(0, at), text.slice(at)])).toEqual(whole);
  expect(await read(text.split(""))).toEqual(whole);
});

test("lists and paragraphs keep their shape, and each item carries its lead-ins and their sources", async () => {
  const statements = await read([
    "We do not pay for [3]:\n- damp [1]\n- Outside:\n- rot [1]\n\nCall us first [2]. We are open [2].",
  ]);
  expect(statements.map(({ kind, opens, leadIns, sources }) => [kind, opens, leadIns, sources])).toEqual([
    ["item", false, ["We do not pay for:"], [3, 1]],
    ["item", false, ["We do not pay for:", "Outside:"], [3, 1]],
    ["statement", true, [], [2]],
    ["statement", false, [], [2]],
  ]);
});

test("a sentence comes before the stream ends, and a broken stream's last words never do", async () => {
  function* tokens() {
    yield "We pay for storms [1]. We pay for floods unless";
    throw new Error("cut");
  }
  const sentences = cutSentences(tokens());
  expect((await sentences.next()).value).toBe("We pay for storms [1]. ");
  await expect(sentences.next()).rejects.toThrow("cut");
});
