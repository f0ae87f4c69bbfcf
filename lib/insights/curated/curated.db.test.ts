import { beforeAll, describe, expect, test } from "vitest";
import { auditEntries } from "@/db/schema/audit";
import { curatedQuestions } from "@/db/schema/insights";
import { inWorkspace } from "@/db/workspace-transaction";
import { generatorJudge } from "@/lib/answers/checks/judge/generator-judge";
import { generatorFor } from "@/lib/answers/testing/ask";
import { rollBackEdition } from "@/lib/documents/editions/publish-edition";
import { changeDocument } from "@/lib/documents/library/change-document";
import { openClause } from "@/lib/documents/viewer/open-reading";
import { deleteDocument } from "@/lib/erasure/delete-document";
import { purgeDocument } from "@/lib/erasure/purge-document";
import { reportAnswer } from "@/lib/insights/answers/report-answer";
import { openShop, TERMS } from "@/lib/insights/testing/open-shop";
import { countTodos, listTodos } from "@/lib/insights/todos/list-todos";
import { updateIndex } from "@/lib/search/indexing/update-index";
import { searchPassages } from "@/lib/search/search-passages";
import { confirmCurated } from "./confirm-curated";
import { findSupportingClauses } from "./grounds";
import { getCurated, listCurated } from "./read-curated";
import { createCurated, editCurated } from "./save-curated";
import { startCurated } from "./start-curated";

const QUESTION = "How do I cancel a booking?";
const TEXT = "Open your booking in the app and choose Cancel.\nWe confirm it by email.";
const FEE = "Is there a fee to cancel a booking?";
const DEPOSIT = "How much is the deposit?";

let shop: Awaited<ReturnType<typeof openShop>>;
let terms: { id: string };
let id: string;
let before: unknown;
let fields: object;

const firstCited = async (question, choice) => (await shop.ask(question, choice)).citations[0]?.documentId;

beforeAll(async () => {
  shop = await openShop();
  terms = await shop.publish("terms.md", TERMS, { key: "terms" });
  before = await shop.search(DEPOSIT);
  const bad = await shop.ask(QUESTION);
  const { wordings, suggestions } = await startCurated(shop.owner, { answer: bad.id });
  expect([wordings, suggestions[0].label]).toEqual([[QUESTION], "2"]);
  fields = { question: QUESTION, text: TEXT, audience: ["customers"], grounds: [suggestions[0].id] };
  id = await shop.curate(QUESTION, TEXT, fields);
});

describe("in answers", () => {
  test("it is given whole for its question and for paraphrases, and its citation opens", async () => {
    const answer = await shop.ask("I want to cancel my booking");
    expect(answer.sentences.map(({ text }) => text)).toEqual(TEXT.split("\n"));
    const reader = await shop.reader({ reader: { customerId: "a" } });
    expect(await openClause(reader, answer.citations[0].clauseId)).toMatchObject({ document: { title: QUESTION } });
    expect(await firstCited("what's the way to cancel a reservation")).toBe(id);
    expect((await startCurated(shop.owner, { answer: answer.id })).existing).toEqual({ id, question: QUESTION });
  });

  test("it takes over no other question, and leaves their scores as they were", async () => {
    expect(await shop.search(DEPOSIT, { reader: { customerId: "a" } })).toEqual(before);
    expect(await firstCited(FEE)).toBe(terms.id);
    expect(await firstCited("How do I extend a booking?")).not.toBe(id);
  });

  test("what else a message asks is answered from the documents", async () => {
    const { text } = await shop.ask(`${QUESTION} ${DEPOSIT}`);
    expect(text).toMatch(/^Open your booking.*deposit of £50/s);
  });

  test("no generator rewrites it", async () => {
    const generator = await generatorFor(() => "Cancelling costs £10 [1].", {
      understand: () => ({ curated: [1], curatedIsAll: true }),
    });
    const answer = await shop.ask(QUESTION, { generator, judge: generatorJudge(generator) });
    expect([answer.mode, answer.citations[0].documentId]).toEqual(["quoted", id]);
    expect(generator.requests).toEqual([]);
  });

  test("its audience, its retirement and the workspace all bound it", async () => {
    expect(await firstCited(QUESTION, { reader: {} })).toBe(terms.id);
    await changeDocument(shop.owner, id, { retired: true });
    expect(await firstCited(QUESTION)).toBe(terms.id);
    await changeDocument(shop.owner, id, { retired: false });
    const other = await openShop();
    expect((await other.ask(QUESTION)).outcome).toBe("not_found");
    expect((await listCurated(other.owner)).curated).toEqual([]);
    await expect(editCurated(other.owner, id, { ...fields, grounds: [] })).rejects.toMatchObject({ code: "not_found" });
    await expect(createCurated(other.owner, fields)).rejects.toThrow("in no published document");
  });

  test("it goes by words without models, and gets the vectors of a new embedder", async () => {
    const reader = await shop.reader({ reader: { customerId: "a" } });
    const models = { embedder: async () => null, reranker: async () => null };
    const leads = async (question) => (await searchPassages(reader, { question }, { models })).passages[0].curated;
    expect([await leads("cancelling bookings"), await leads(FEE)]).toEqual(["whole", undefined]);
    await inWorkspace(shop.owner, (tx) => tx.update(curatedQuestions).set({ embedder: "earlier", embedding: "[1,0]" }));
    expect(await firstCited(QUESTION)).toBe(id);
    await updateIndex(shop.worker);
    expect(await firstCited("what's the way to cancel a reservation")).toBe(id);
  });
});

describe("under review", () => {
  const troubles = async () => (await listTodos(shop.owner)).curated.flatMap((todo) => todo.troubles);

  test("a new edition flags it only if its clause changed, and so does a roll-back to a third wording", async () => {
    await shop.publish("terms.md", TERMS.replace("£50", "£60").replace("2. C", "4. C"), { key: "terms" });
    expect(await troubles()).toEqual([]);
    await shop.publish("terms.md", TERMS.replace("£10", "£12"), { key: "terms" });
    const dearer = await shop.publish("terms.md", TERMS.replace("£10", "£15"), { key: "terms" });
    expect([await countTodos(shop.owner), await troubles()]).toEqual([1, ["changed"]]);
    expect((await getCurated(shop.owner, id)).grounds[0].successor.text).toContain("£15");
    await confirmCurated(shop.owner, id);
    expect(await troubles()).toEqual([]);
    await rollBackEdition(shop.owner, terms.id, dearer.editionId);
    expect((await listCurated(shop.owner, { q: "BY EMAIL" })).curated).toMatchObject([{ id, needsReview: true }]);
  });

  test("an edit rests it on other clauses, and the text typed stays text", async () => {
    const lines = [
      '<script>alert("x")</script> & <b>bold</b>',
      "# Not a heading **nor bold** [a](http://b.example)",
      "a | b | c",
      "1. First",
      "2. Second",
    ];
    const [clause] = await findSupportingClauses(shop.owner, QUESTION);
    expect(clause.documentId).toBe(terms.id);
    await editCurated(shop.owner, id, {
      ...fields,
      text: [...lines, "", "- An item"].join("\r\n"),
      grounds: [clause.id],
    });
    expect(await getCurated(shop.owner, id)).toMatchObject({ state: "publishing", needsReview: false });
    await shop.publishCurated(id);
    expect((await shop.ask(QUESTION)).sentences.map(({ text }) => text)).toEqual([...lines, "An item"]);
  });

  test("retiring or deleting the document under it flags it, and the deleted words are gone", async () => {
    await changeDocument(shop.owner, terms.id, { retired: true });
    expect(await troubles()).toEqual(["retired"]);
    await deleteDocument(shop.owner, terms.id);
    await purgeDocument(shop.worker, terms.id);
    expect((await getCurated(shop.owner, id)).grounds).toMatchObject([{ trouble: "deleted", clause: null }]);
    expect(await firstCited(QUESTION)).toBeUndefined();
    await confirmCurated(shop.owner, id);
    expect(await firstCited(QUESTION)).toBe(id);
    expect((await getCurated(shop.owner, id)).grounds).toEqual([]);
  });
});

test("answers for two products ask which is meant, a near one is offered, and a deleted one is gone", async () => {
  await changeDocument(shop.owner, id, { products: ["City"] });
  const cargo = await shop.curate(QUESTION, "Telephone the shop.", { audience: ["customers"], products: ["Cargo"] });
  expect((await shop.ask(QUESTION)).replies.map(({ product }) => product)).toEqual(["Cargo", "City"]);
  expect((await shop.ask(QUESTION, { product: "Cargo" })).text).toBe("Telephone the shop.");
  const near = await shop.ask("How do I extend a booking?", { product: "Cargo" });
  expect([near.outcome, near.replies]).toEqual(["not_found", [{ label: QUESTION, question: QUESTION }]]);
  expect((await reportAnswer(shop.owner, near.id)).replies).toEqual(near.replies);
  await deleteDocument(shop.owner, cargo);
  expect((await reportAnswer(shop.owner, near.id)).replies).toEqual([]);
  expect((await shop.ask(QUESTION, { product: "Cargo" })).outcome).toBe("not_found");
  await expect(getCurated(shop.owner, cargo)).rejects.toMatchObject({ code: "not_found" });
});

test("of two answers to one question for the same readers, the older is marked and the newer is given", async () => {
  const shop = await openShop();
  const older = await shop.curate("Do you sell gift vouchers?", "Only in our shops.");
  await shop.curate("Do you sell gift vouchers?", "Members get them free.", { audience: ["group:gold"] });
  const newer = await shop.curate("Do you sell gift vouchers?", "Yes, online too.");
  const duplicates = async () => (await listCurated(shop.owner)).curated.map(({ duplicateId }) => duplicateId);
  expect(await duplicates()).toEqual([null, null, newer]);
  expect((await shop.ask("Do you sell gift vouchers?")).text).toBe("Yes, online too.");
  await changeDocument(shop.owner, newer, { retired: true });
  expect(await getCurated(shop.owner, older)).toMatchObject({ duplicateId: null });
});

test("a text that was for staff never reaches the audience of the text that replaces it", async () => {
  const question = "Can I get a goodwill voucher?";
  const voucher = await shop.curate(question, "Offer up to £40 if they insist.", { audience: ["staff"] });
  const [{ clauseId }] = (await shop.ask(question, { reader: { staff: true } })).citations;
  await editCurated(shop.owner, voucher, { question, text: "Ask us about a voucher.", audience: ["public"] });
  expect((await shop.ask(question, { reader: {} })).text).not.toContain("£40");
  await shop.publishCurated(voucher);
  expect((await shop.ask(question, { reader: {} })).text).toBe("Ask us about a voucher.");
  await expect(openClause(await shop.reader(), clauseId)).rejects.toMatchObject({ code: "not_found" });
});

test.each([
  [{ question: " " }, "question: must not be empty"],
  [{ text: "?!" }, "text: must hold a word"],
  [{ text: "a\n".repeat(41) }, "at most 40 lines"],
  [{ audience: [] }, "audience: is missing. Choose who gets this answer"],
])("bad input %# is refused with its cause", async (change, cause) => {
  await expect(createCurated(shop.owner, { ...fields, ...change })).rejects.toThrow(cause);
});

test("each change is in the audit log", async () => {
  const entries = await inWorkspace(shop.owner, (tx) => tx.select().from(auditEntries));
  expect(new Set(entries.filter(({ area }) => area === "answers").map(({ action }) => action))).toEqual(
    new Set(["Wrote a curated answer", "Edited a curated answer", "Confirmed a curated answer as still right"]),
  );
});
