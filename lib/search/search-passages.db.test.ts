import { beforeAll, describe, expect, test } from "vitest";
import { testWorkspace } from "@/lib/documents/testing/test-workspace";
import { changeSettings } from "@/lib/workspaces/settings";
import { fetchPostings } from "./fetch-postings";
import { loadWording } from "./load-wording";
import { configuredModels } from "./search-options";
import { searchPassages } from "./search-passages";

const filler = Array.from(
  { length: 24 },
  (_, n) => `6.${n + 1} A caravan of class ${n + 1} must be kept on a registered site in winter.`,
);
const POLICY = `# Cottage Policy

## 1. Definitions

1.1 "Vacant" means not lived in for more than 60 nights.

1.2 "Subsidence" means downward movement of the ground under the building.

## 2. Cover

2.1 We pay for damage by oil that leaks from a fixed heater, subject to clause 7.1.

2.2 We pay up to £800 for theft of a lawnmower from a garage.

2.3 We pay for spoiled food when a refrigerator fails. The limit is in your schedule.

2.4 We pay for a locksmith when your keys are lost.

## 3. Paying

3.1 You can cancel within 21 days and have your premium refunded.

3.2 The Blue Lantern service sends a tradesperson at night.

## 6. Caravans

${filler.join("\n\n")}

## 7. Exclusions

7.1 Nothing is paid while the cottage is Vacant.

## Endorsement

Clause 2.4 is deleted.
`;

let workspace;
const first = async (...args) => (await workspace.search(...args))[0].text;

/** Without models, so that what is found is the keyword stage's doing. */
async function byKeywords(question, without = []) {
  const { passages } = await searchPassages(
    await workspace.reader(),
    { question },
    { without: ["vectors", "rerank", ...without] },
  );
  return passages[0]?.text;
}

describe("in a policy", () => {
  beforeAll(async () => {
    workspace = await testWorkspace();
    await workspace.publish("policy.md", POLICY);
    await workspace.publish("schedule.md", "# Schedule\n\nSection 2: £350.", { audience: "customer:a" });
  });

  test("a customer's word finds the document's word for the same thing", async () => {
    expect(await byKeywords("fridge")).toMatch(/refrigerator/);
    expect(await byKeywords("fridge", ["related-words"])).toBeUndefined();
  });

  test.each(["subsidense", "susbidence", "subidence"])("the slip %s is mended", async (word) => {
    expect(await byKeywords(`what is ${word}`)).toMatch(/downward movement/);
  });

  test("the workspace's synonyms count, as phrases", async () => {
    expect(await byKeywords("out-of-hours helplines")).not.toMatch(/Blue Lantern/);
    await changeSettings(workspace.owner, { synonyms: [["out of hours helpline", "Blue Lantern"]] });
    expect(await byKeywords("out-of-hours helplines")).toMatch(/Blue Lantern/);
  });

  test("plain words find a term of the trade", async () => {
    expect(await byKeywords("can I get my money back", ["related-words"])).toMatch(/premium refunded/);
    expect(await byKeywords("can I get my money back", ["related-words", "trade-terms"])).toBeUndefined();
  });

  test("a follow-up keeps its topic, and a new topic drops it", async () => {
    const history = [
      { role: "user", content: "My lawnmower was stolen. Is that covered?" },
      { role: "assistant", content: "Yes, from a garage." },
    ];
    expect(await first("How much at most?", { history })).toMatch(/£800/);
    expect(await first("Can I cancel?", { history })).toMatch(/21 days/);
  });

  test("both halves of a question are among the first passages", async () => {
    const passages = await workspace.search("Where must a caravan be kept in winter, and can I have a refund?");
    const text = passages
      .slice(0, 3)
      .map((passage) => passage.text)
      .join();
    expect(text).toMatch(/registered site/);
    expect(text).toMatch(/21 days/);
  });

  test("cover brings the exclusion that it names, and that brings its definition", async () => {
    const passages = await workspace.search("Oil leaked from the heater of my caravan in winter");
    const [cover, exclusion, definition] = [/fixed heater/, /Nothing is paid/, /60 nights/].map((words) =>
      passages.findIndex(({ text }) => words.test(text)),
    );
    expect(passages[exclusion]).toMatchObject({ reason: "excludes", linkedFrom: cover });
    expect(passages[definition]).toMatchObject({ reason: "defines", linkedFrom: exclusion });
  });

  test("amended wording comes with its amendment, however low it ranks", async () => {
    const passages = await workspace.search("Where must a caravan be kept, with its keys?");
    const amended = passages.findIndex(({ text }) => /locksmith/.test(text));
    expect(amended).toBeGreaterThan(3);
    expect(passages.findIndex(({ text }) => /2.4 is deleted/.test(text))).toBeGreaterThan(-1);
    expect(passages.findIndex(({ text }) => /2.4 is deleted/.test(text))).toBeLessThanOrEqual(amended + 1);
  });

  test("a customer's own schedule has a place though it resembles no question, and only for them", async () => {
    const hasSchedule = async (customerId) =>
      (await workspace.search("Where must a caravan be kept?", { reader: { customerId } }))
        .slice(0, 4)
        .some(({ text }) => /£350/.test(text));
    expect([await hasSchedule("a"), await hasSchedule("b")]).toEqual([true, false]);
  });

  test("models that fail leave search by keyword", async () => {
    const down = () => Promise.reject(new Error("down"));
    const models = { ...configuredModels, embedder: async () => ({ embed: down }), reranker: down };
    const { passages, trace } = await searchPassages(await workspace.reader(), { question: "lost keys" }, { models });
    expect(passages[0].text).toMatch(/locksmith/);
    expect(trace).toMatchObject({ embedder: null, reranker: null });
  });

  test.each(["?", "the", '\'); drop table clauses; -- {"a",} \\ NULL', "😀".repeat(2000), "word ".repeat(800)])(
    "an odd question (%#) is just a question",
    async (question) => {
      expect((await workspace.search(question)).length).toBeGreaterThan(0);
    },
  );
});

describe("among look-alike manuals", () => {
  const MODELS = ["AX-100", "AX-200", "AX-300", "BX-100", "BX-200", "BX-300"];
  beforeAll(async () => {
    workspace = await testWorkspace();
    for (const [at, model] of MODELS.entries()) {
      const manual = `# ${model} heater\n\nThank you for buying the ${model}.\n\n## Reset\n\nHold the button for ${at + 3} seconds.`;
      await workspace.publish(`${at === 4 ? "norvane" : "manual"}.md`, manual);
    }
  });

  test("the one that is named wins, by its model however typed, by its file's name, or earlier in the conversation", async () => {
    for (const name of ["AX-200", "ax200", "AX 200"])
      expect(await first(`How do I reset my ${name}?`)).toMatch(/4 seconds/);
    expect(await first("How do I reset my Norvane?")).toMatch(/7 seconds/);
    const history = [{ role: "user", content: "I have a BX-300." }];
    expect(await first("How do I reset it?", { history })).toMatch(/8 seconds/);
    expect(await first("And how do I reset the AX-100?", { history })).toMatch(/3 seconds/);
  });

  test("a common term is read only in part, and its frequency estimated from that", async () => {
    const wording = await loadWording(await workspace.reader());
    const postings = await fetchPostings(wording, ["button", "7"], { among: 6, found: 2 });
    expect(postings.get("button").byReading.size).toBe(2);
    expect(postings.get("button").frequency).toBeCloseTo(6);
    expect(postings.get("7")).toMatchObject({ frequency: 1, readUpTo: null });
  });
});

test("German, French and Chinese are found in their own language and from another", async () => {
  workspace = await testWorkspace();
  await workspace.publish(
    "de.md",
    "# Bedingungen\n\n1.1 Bei einem Fahrraddiebstahl ersetzen wir den Neuwert, wenn das Rad abgeschlossen war.\n\n1.2 Der Vertrag kann jederzeit mit einer Frist von einem Monat gekündigt werden.",
  );
  await workspace.publish(
    "fr.md",
    "# Conditions\n\n1.1 Les dégâts causés par la grêle sur la toiture sont remboursés dans les trente jours.\n\n1.2 Les animaux de compagnie ne sont pas couverts par ce contrat.",
  );
  await workspace.publish("zh.md", "# 保修条款\n\n第一条 电池的保修期为六个月。\n\n第二条 退货时请保留原包装和发票。");
  expect(await first("Mein Fahrrad wurde gestohlen")).toMatch(/Neuwert/);
  expect(await first("La grele a abimé mon toit")).toMatch(/toiture/);
  expect(await first("电池保修多久？")).toMatch(/六个月/);
  expect(await first("Are pets covered?")).toMatch(/animaux/);
});
