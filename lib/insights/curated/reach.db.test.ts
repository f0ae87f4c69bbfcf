import { beforeAll, describe, expect, test } from "vitest";
import { connectMcp } from "@/app/api/testing/connect-mcp";
import { generatorJudge } from "@/lib/answers/checks/judge/generator-judge";
import { generatorFor } from "@/lib/answers/testing/ask";
import { ingestEdition } from "@/lib/documents/ingest/ingest-edition";
import { reingestEdition } from "@/lib/documents/ingest/reingest-edition";
import { changeDocument } from "@/lib/documents/library/change-document";
import { listClauses } from "@/lib/documents/library/list-clauses";
import { excludeClause } from "@/lib/documents/viewer/exclude-clause";
import { openShop, TERMS } from "@/lib/insights/testing/open-shop";
import { listTodos } from "@/lib/insights/todos/list-todos";
import { putCustomer } from "@/lib/workspaces/customers";
import { confirmCurated, keepForEarlier } from "./confirm-curated";
import { editableOf } from "./curated";
import { findReach } from "./find-reach";
import { getCurated } from "./read-curated";
import { editCurated } from "./save-curated";

const QUESTION = "What does it cost to call off a hire?";
const TEN = "It costs ten pounds on the day.";
const withFee = (fee) => TERMS.replace("£10", `£${fee}`);
const as = (customerId, rest = {}) => ({ reader: { customerId }, ...rest });

let shop: Awaited<ReturnType<typeof openShop>>;
const given = async (choice = {}) => (await shop.search(QUESTION, choice)).find(({ curated }) => curated)?.text;
const feeClause = async ({ id }) => (await listClauses(shop.owner, id)).clauses.find(({ label }) => label === "2").id;

describe("with dated editions", () => {
  let id: string;
  let terms;
  let grounds: string[];
  const edition = (text, effectiveFrom) =>
    shop.publish("terms.md", text, { key: "terms", audience: "staff", effectiveFrom });
  const byYear = () => Promise.all(["2020", "2021", "2022", "2023"].map((year) => given(as(year))));

  beforeAll(async () => {
    shop = await openShop();
    await edition(withFee(5), "2020-01-01");
    terms = await edition(withFee(10), "2021-01-01");
    grounds = [await feeClause(terms)];
    await edition(withFee(10).replace("£50", "£60").replace("2. C", "4. C"), "2022-01-01");
    for (const year of ["2020", "2021", "2022", "2023"])
      await putCustomer(shop.owner, year, { holdings: [{ documentKey: "terms", from: `${year}-06-01` }] });
    id = await shop.curate(QUESTION, TEN, { grounds });
  });

  test("it answers only those whose edition has its clause unchanged, from the moment that one is published", async () => {
    expect(await byYear()).toEqual([undefined, TEN, TEN, TEN]);
    await edition(withFee(15), "2023-01-01");
    expect(await byYear()).toEqual([undefined, TEN, TEN, undefined]);
    expect([await given(as("holds-nothing")), await given()]).toEqual([undefined, undefined]);
    const onDay = (asOf) => given({ reader: { staff: true }, asOf });
    expect([await onDay("2022-12-31"), await onDay("2023-01-01")]).toEqual([TEN, undefined]);
  });

  test("answers, a generator and MCP all keep to that", async () => {
    expect((await shop.ask(QUESTION, as("2021"))).text).toBe(TEN);
    expect((await shop.ask("Is there a fee to cancel?", as("2023"))).text).toContain("£15");
    const generator = await generatorFor(() => "There is a fee of £15 [1].", {
      understand: () => ({ curated: [1], curatedIsAll: true }),
    });
    const cites = async (year) =>
      (await shop.ask(QUESTION, as(year, { generator, judge: generatorJudge(generator) }))).citations[0].documentId;
    expect([await cites("2021"), await cites("2023")]).toEqual([id, terms.id]);
    const client = await connectMcp(shop.apiKey);
    const found = async (year) =>
      JSON.stringify(await client.callTool({ name: "search", arguments: { question: QUESTION, ...as(year) } }));
    expect([(await found("2021")).includes(TEN), (await found("2023")).includes(TEN)]).toEqual([true, false]);
  });

  test("the console says for which editions it is given, and a new reading changes nothing", async () => {
    await reingestEdition(shop.owner, terms.id, terms.editionId);
    await ingestEdition(shop.worker, terms.editionId);
    expect(await given(as("2021"))).toBe(TEN);
    expect(await getCurated(shop.owner, id)).toMatchObject({ holdsToday: false, needsReview: true });
    const [{ editions }] = (await findReach(shop.owner, id)).documents;
    expect(editions.map(({ number, isGiven, holdings }) => [number, isGiven, holdings])).toEqual([
      [4, false, 1],
      [3, true, 1],
      [2, true, 1],
      [1, false, 1],
    ]);
  });

  test("it can be kept for the earlier wording, or confirmed for the new one as well", async () => {
    await keepForEarlier(shop.owner, id);
    expect([(await listTodos(shop.owner)).curated, await given(as("2023"))]).toEqual([[], undefined]);
    const { reviewVersion } = await getCurated(shop.owner, id);
    await edition(withFee(16), "2023-01-01");
    await expect(confirmCurated(shop.owner, id, reviewVersion)).rejects.toMatchObject({ code: "conflict" });
    await confirmCurated(shop.owner, id);
    expect(await byYear()).toEqual([undefined, TEN, TEN, TEN]);
  });

  test("a new text is only for the clauses that it was saved with, and the old one does not stand in for it", async () => {
    const before = await getCurated(shop.owner, id);
    await editCurated(shop.owner, id, { ...editableOf(before), phrasings: ["Price of cancelling?"] });
    expect(await given(as("2021"))).toBe(TEN);
    const stale = { ...editableOf(before), text: "Sixteen.", ifVersion: before.version };
    const refusal = await editCurated(shop.owner, id, stale).catch((error) => error);
    expect(refusal.stale.changed).toEqual([{ field: "phrasings", now: ["Price of cancelling?"], edited: false }]);
    await editCurated(shop.owner, id, { ...stale, ifVersion: refusal.stale.mergeVersion });
    expect(await given(as("2023"))).toBeUndefined();
    await shop.publishCurated(id);
    expect(await byYear()).toEqual([undefined, undefined, undefined, "Sixteen."]);
    expect((await getCurated(shop.owner, id)).phrasings).toEqual(["Price of cancelling?"]);
  });

  test("answers for other editions do not crowd out the reader's", async () => {
    for (let count = 0; count < 8; count++) await shop.curate(QUESTION, TEN, { grounds });
    await editCurated(shop.owner, id, {
      ...editableOf(await getCurated(shop.owner, id)),
      question: "What does it cost to call off my hire?",
    });
    expect(await given(as("2023"))).toBe("Sixteen.");
  });
});

test("a staff document counts for every reader, and an exclusion, an amendment or a retirement stops the answer", async () => {
  shop = await openShop();
  const terms = await shop.publish("terms.md", TERMS, { audience: "staff" });
  const clauseId = await feeClause(terms);
  const id = await shop.curate(QUESTION, TEN, { grounds: [clauseId] });
  expect(await given()).toBe(TEN);
  await excludeClause(shop.owner, clauseId, true);
  expect(await given()).toBeUndefined();
  await excludeClause(shop.owner, clauseId, false);

  await changeDocument(shop.owner, terms.id, { audience: ["public"] });
  const endorsement = "# Endorsement N1\n\nThis changes your Hire terms.\n\nClause 2 is deleted.";
  await shop.publish("n1.md", endorsement, { audience: "group:north" });
  await shop.publish("own.md", "# Your hire\n\nHire terms clause 2 is not included.", { audience: "customer:c" });
  const north = { reader: { customerId: "n", groups: ["north"] } };
  expect([await given(as("b")), await given(north), await given(as("c"))]).toEqual([TEN, undefined, undefined]);
  expect((await findReach(shop.owner, id)).amendedBy).toMatchObject([{ title: "Endorsement N1" }]);
  await changeDocument(shop.owner, terms.id, { retired: true });
  expect([await given(as("b")), (await findReach(shop.owner, id)).isNobody]).toEqual([undefined, true]);
});
