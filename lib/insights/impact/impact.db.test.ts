import { eq, sql } from "drizzle-orm";
import { PgDatabase } from "drizzle-orm/pg-core";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { answers } from "@/db/schema/answers";
import { auditEntries } from "@/db/schema/audit";
import { deliveries, webhooks } from "@/db/schema/deliveries";
import { editions } from "@/db/schema/documents";
import { previewAnswers, previews } from "@/db/schema/impact";
import { savedQuestions } from "@/db/schema/quality";
import { readings } from "@/db/schema/readings";
import { inWorkspace } from "@/db/workspace-transaction";
import { applicableWording } from "@/lib/access/predicate";
import { withPreviewedEdition } from "@/lib/access/readers/trial-reader";
import { ask } from "@/lib/answers/testing/ask";
import { addDays } from "@/lib/base/days";
import { getDocument } from "@/lib/documents/document";
import { discardEdition } from "@/lib/documents/editions/discard-edition";
import { forecastPublication } from "@/lib/documents/editions/forecast-publication";
import { publishEdition, rollBackEdition } from "@/lib/documents/editions/publish-edition";
import { includesDay, layOutTimeline } from "@/lib/documents/editions/timeline";
import { ingestEdition } from "@/lib/documents/ingest/ingest-edition";
import { reingestEdition } from "@/lib/documents/ingest/reingest-edition";
import { listReadersProducts } from "@/lib/documents/library/list-readers-products";
import { testWorkspace } from "@/lib/documents/testing/test-workspace";
import { excludeClause } from "@/lib/documents/viewer/exclude-clause";
import { openClause } from "@/lib/documents/viewer/open-reading";
import { deleteDocument } from "@/lib/erasure/delete-document";
import { purgeDocument } from "@/lib/erasure/purge-document";
import { putCustomer } from "@/lib/workspaces/customers";
import { countAffected } from "./affected";
import { listAffectedAnswers } from "./list-affected-answers";
import { listAffectedCustomers } from "./list-affected-customers";
import { listWordingChanges } from "./list-changes";
import { openImpact } from "./open-impact";
import { readPreview } from "./read-preview";
import { runPreview } from "./run-preview";
import { startPreview, stopPreview } from "./start-preview";

const LOCKS = "How much do you pay for new locks?";
const FOOD = "Is spoiled freezer food covered?";
const FREEZER = "Freezer food\nWe cover spoiled freezer food after a power cut.";
const policy = (title: string, ...clauses: string[]) =>
  [`# ${title}`, ...clauses.map((clause, at) => `## ${at + 1}. ${clause}`)].join("\n\n");
const locks = (sum: number) => `Locks\nWe pay up to £${sum} for new locks when your keys are stolen.`;
const as = (customerId: string, rest = {}) => ({ reader: { customerId }, ...rest });

let home;
let owner;
let today;
const inHome = (work) => inWorkspace(owner, work);
const rowsOf = (table) =>
  inHome((tx) =>
    tx
      .select()
      .from(table)
      .orderBy(table.createdAt ?? table.questionId),
  );

async function applying(reader) {
  const rows = await inHome((tx) =>
    tx.execute(sql`select file_name from (${applicableWording(reader)}) w join editions e on e.id = w.edition_id`),
  );
  return rows.map((row) => row.file_name).sort();
}

async function moveIn() {
  home = await testWorkspace();
  owner = home.owner;
  today = (await home.reader()).today;
}

beforeAll(() => void vi.stubEnv("FINEPRINT_JUDGE", "off"));
afterAll(() => void vi.unstubAllEnvs());

describe("a policy's next edition", () => {
  let first;
  let draft;
  let id;
  let changes;
  const events = async () => (await rowsOf(deliveries)).map(({ event }) => event);
  const hold = (customer: string, from: string, to?: string) =>
    putCustomer(owner, customer, { holdings: [{ documentKey: "policy", from, to }] });

  beforeAll(async () => {
    await moveIn();
    first = await home.publish(
      "old.md",
      policy("Home Policy", locks(500), FREEZER, "Pets\nKennel fees are refunded."),
      {
        key: "policy",
        effectiveFrom: "2024-01-01",
      },
    );
    id = first.id;
    await hold("holder", "2024-06-01");
    for (const choice of [as("holder"), as("casual"), {}]) await ask(home, LOCKS, choice);
    await ask(home, FOOD, as("hungry"));
    // The second answer to this customer cites another reading of the same edition.
    await reingestEdition(owner, id, first.editionId);
    await ingestEdition(home.worker, first.editionId);
    await ask(home, LOCKS, as("casual"));
    await inHome((tx) => tx.insert(webhooks).values({ url: "", secret: "", host: "example.com", events: ["edition"] }));
    const next = policy("Home Policy Plus", "Bicycles\nA stolen bicycle is replaced.", locks(750), FREEZER);
    draft = await home.publish("new.md", next, { key: "policy", draft: "true", reviewBy: "2030-01-01" });
    changes = (await listWordingChanges(owner, await openImpact(owner, id, draft.editionId))).changes;
  });

  test("as a draft changes nothing for a reader, and only members open it", async () => {
    expect(await applying(await home.reader({ reader: { staff: true }, asOf: "2999-01-01" }))).toEqual(["old.md"]);
    expect(await getDocument(owner, id)).toMatchObject({ title: "Home Policy", reviewBy: null });
    expect(await events()).toEqual([]);
    const clauseId = changes.at(-2).after[0].id;
    await expect(openClause(await home.reader(), clauseId)).rejects.toMatchObject({ code: "not_found" });
    expect((await openClause(owner, clauseId)).document.edition.publication).toBe("draft");
  });

  test("shows its clauses beside the edition that it would replace", async () => {
    const impact = await openImpact(owner, id, draft.editionId);
    expect(impact).toMatchObject({ against: { id: first.editionId }, day: today, counts: { moved: 1 } });
    const marked = changes.map(({ kind, words }) => [
      kind,
      ...words.filter((part) => part.kind !== "same").map(({ text }) => text.trim()),
    ]);
    expect(marked).toEqual([
      ["changed", "Plus"],
      ["added", "Bicycles\nA stolen bicycle is replaced."],
      ["changed", "£500", "£750"],
      ["removed", "Pets\nKennel fees are refunded."],
    ]);
    const stranger = (await testWorkspace()).owner;
    for (const read of [openImpact, readPreview, forecastPublication])
      await expect(read(stranger, id, draft.editionId)).rejects.toMatchObject({ code: "not_found" });
  });

  test("finds the answers that cited what changes, and tells whose holding keeps the old wording", async () => {
    const impact = await openImpact(owner, id, draft.editionId);
    expect(await countAffected(owner, impact)).toEqual({ answers: 4, customers: 2 });
    expect((await listAffectedAnswers(owner, impact)).answers).toMatchObject([
      { question: LOCKS, customer: { id: "casual", wording: "new" }, labels: ["1"] },
      { askedBy: "api", customer: null },
      { customer: { id: "casual" } },
      { customer: { id: "holder", wording: "old" } },
    ]);
    const { customers, nextCursor } = await listAffectedCustomers(owner, impact, {}, 1);
    expect(customers).toMatchObject([{ id: "casual", answers: 2, wording: "new" }]);
    const holder = { customers: [{ id: "holder", wording: "old" }], nextCursor: null };
    expect(await listAffectedCustomers(owner, impact, { cursor: nextCursor }, 1)).toMatchObject(holder);
    expect(await listAffectedCustomers(owner, impact, { wording: "old" })).toMatchObject(holder);
  });

  test("looks each affected customer up by index, despite row-level security", async () => {
    const impact = await openImpact(owner, id, draft.editionId);
    const execute = vi.spyOn(PgDatabase.prototype, "execute");
    await listAffectedCustomers(owner, impact);
    const [query] = execute.mock.lastCall;
    execute.mockRestore();
    const plan = await inWorkspace(owner, async (tx) => {
      await tx.execute(sql`set local enable_seqscan = off`);
      return tx.execute(sql`explain ${query}`);
    });
    expect(JSON.stringify(plan)).toMatch(/Index Cond: [^"]*\(id = \(?substr/);
  });

  test("asks the test questions with it and without, and stores no answer", async () => {
    await expect(startPreview(owner, id, draft.editionId)).rejects.toThrow("no test questions");
    await inHome((tx) =>
      tx
        .insert(savedQuestions)
        .values([
          { question: LOCKS, customerId: "casual", groups: ["gold"] },
          { question: FOOD },
          { question: LOCKS, customerId: "holder" },
        ]),
    );
    const run = async () => {
      await runPreview(home.worker, (await rowsOf(previews))[0].id);
      return (await readPreview(owner, id, draft.editionId)).preview;
    };
    await startPreview(owner, id, draft.editionId);
    await stopPreview(owner, id, draft.editionId);
    expect(await run()).toMatchObject({ state: "stopped", counts: { waiting: 3 } });
    await startPreview(owner, id, draft.editionId);
    expect(await run()).toMatchObject({
      state: "done",
      counts: { waiting: 0, changed: 1, same: 1, unreached: 1 },
      changed: [
        {
          question: LOCKS,
          groups: ["gold"],
          before: { text: expect.stringContaining("£500") },
          after: { text: expect.stringContaining("£750") },
        },
      ],
    });
    expect(await rowsOf(answers)).toHaveLength(5);
  });

  test("is published from today, with what was said of the document and kept out of answers meanwhile", async () => {
    const { changes: moved } = await listWordingChanges(owner, await openImpact(owner, id, draft.editionId), {
      kind: "moved",
    });
    await excludeClause(owner, moved[0].before[0].id, true);
    expect(await forecastPublication(owner, id, draft.editionId)).toMatchObject({
      shifts: [{ from: today, was: 1, becomes: 2, holders: 0 }],
      otherHolders: 1,
    });
    await publishEdition(owner, id, draft.editionId);
    expect(await publishEdition(owner, id, draft.editionId)).toMatchObject({
      title: "Home Policy Plus",
      reviewBy: "2030-01-01",
    });
    expect((await openClause(owner, moved[0].after[0].id)).clause.excluded).toBe(true);
    expect(await applying(await home.reader())).toEqual(["new.md"]);
    expect(await applying(await home.reader(as("holder")))).toEqual(["old.md"]);
    await expect(discardEdition(owner, id, draft.editionId)).rejects.toMatchObject({ code: "conflict" });
  });

  test("is rolled back and published for later, while its citations open for those who got them", async () => {
    await hold("newcomer", today);
    const [{ clauseId, quote }] = (await ask(home, LOCKS, as("newcomer"))).citations;
    expect(quote).toContain("£750");
    const opens = async (customer: string) =>
      openClause(await home.reader(as(customer)), clauseId).then(Boolean, () => false);
    expect(await forecastPublication(owner, id, draft.editionId)).toMatchObject({
      step: "roll-back",
      shifts: [{ was: 2, becomes: 1, holders: 1 }],
    });

    expect((await rollBackEdition(owner, id, draft.editionId)).title).toBe("Home Policy");
    expect(await applying(await home.reader(as("newcomer")))).toEqual(["old.md"]);
    expect([await opens("newcomer"), await opens("casual")]).toEqual([true, false]);

    const effectiveFrom = addDays(today, 30);
    await publishEdition(owner, id, draft.editionId, { effectiveFrom });
    expect(await applying(await home.reader())).toEqual(["old.md"]);
    expect(await applying(await home.reader({ asOf: effectiveFrom }))).toEqual(["new.md"]);
    expect([await opens("newcomer"), await opens("casual")]).toEqual([true, false]);
    expect(await events()).toEqual(["edition.ready", "edition.withdrawn", "edition.ready"]);
    const logged = (await rowsOf(auditEntries)).filter(({ subjectId }) => subjectId === id).map(({ action }) => action);
    expect(logged.slice(0, 3)).toEqual(["Uploaded a document", "Had an edition read again", "Uploaded a draft"]);
    expect(logged.slice(-3)).toEqual(["Published a draft", "Rolled back an edition", "Published an edition again"]);
  });

  test("a preview forgets the words of another document that is deleted", async () => {
    const other = await home.publish("bikes.md", policy("Extras", "Bicycles\nWe lend you a bicycle for a week."));
    await inHome(async (tx) => {
      await tx.delete(savedQuestions);
      await tx.insert(savedQuestions).values({ question: "What happens when my bicycle is stolen?" });
    });
    await startPreview(owner, id, draft.editionId);
    await runPreview(home.worker, (await rowsOf(previews))[0].id);
    expect((await rowsOf(previewAnswers))[0].editionIds).toContain(other.editionId);
    await deleteDocument(owner, other.id);
    expect((await readPreview(owner, id, draft.editionId)).preview.changed).toEqual([]);
    await purgeDocument(home.worker, other.id);
    expect(await rowsOf(previewAnswers)).toEqual([]);
  });

  test("a discarded draft leaves no reading, and one that fails blocks nothing", async () => {
    const fields = { key: "policy", draft: "true", effectiveFrom: "2025-01-01", title: "Secret name" };
    const unwanted = await home.publish("unwanted.md", policy("Unwanted", FREEZER), fields);
    await discardEdition(owner, id, unwanted.editionId);
    expect((await rowsOf(readings)).map(({ editionId }) => editionId)).not.toContain(unwanted.editionId);
    const broken = await home.upload("broken.pdf", "%PDF-1.7\nnothing more", fields);
    await expect(publishEdition(owner, id, broken.editionId)).rejects.toThrow("still being read");
    await ingestEdition(home.worker, broken.editionId);
    await expect(publishEdition(owner, id, broken.editionId)).rejects.toThrow("could not be read");
    expect(await applying(await home.reader())).toEqual(["old.md"]);
    expect((await getDocument(owner, id)).title).not.toBe("Secret name");
    expect(await events()).not.toContain("edition.failed");
  });
});

describe("editions, as far as the predicate looks at them", () => {
  async function add(name: string, fields = {}) {
    const added = await home.upload(name, "Some words.", { key: "terms", ...fields });
    await inHome((tx) =>
      tx.update(editions).set({ status: "ready", stage: null }).where(eq(editions.id, added.editionId)),
    );
    return added;
  }

  test("a dated draft asks no date of the next upload, and an undated one wins once it is published", async () => {
    await moveIn();
    await add("first.md");
    await add("dated.md", { draft: "true", effectiveFrom: "2024-01-01" });
    const { id, editionId } = await add("draft.md", { draft: "true" });
    await add("later.md", { draft: "false" });
    expect(await applying(await home.reader())).toEqual(["later.md"]);
    await expect(add("x.md", { corrects: editionId })).rejects.toThrow("must not be a draft");
    await expect(add("x.md", { draft: "yes" })).rejects.toThrow("draft: must be true or false");
    await expect(rollBackEdition(owner, id, editionId)).rejects.toThrow("is a draft");
    expect((await publishEdition(owner, id, editionId)).editions.at(-1)).toMatchObject({
      id: editionId,
      number: 5,
      effectiveFrom: null,
    });
    expect(await applying(await home.reader({ asOf: "2000-01-01" }))).toEqual(["draft.md"]);
  });

  test("a correction keeps its edition's dates, which answers again after a roll-back", async () => {
    await moveIn();
    const corrected = await add("typo.md", { effectiveFrom: "2024-01-01", effectiveTo: "2024-12-31" });
    const { id, editionId } = await add("fixed.md", { draft: "true", corrects: corrected.editionId });
    const reader = await home.reader({ asOf: "2024-06-01" });
    await expect(publishEdition(owner, id, editionId, { effectiveFrom: today })).rejects.toThrow(
      "takes over the dates",
    );
    await publishEdition(owner, id, editionId);
    expect(await applying(reader)).toEqual(["fixed.md"]);
    await rollBackEdition(owner, id, editionId);
    expect(await applying(reader)).toEqual(["typo.md"]);
    await rollBackEdition(owner, id, corrected.editionId);
    await expect(publishEdition(owner, id, corrected.editionId, { effectiveFrom: "2025-01-01" })).rejects.toThrow(
      "last day",
    );
  });

  test("a new document's draft names no product, and supposing it keeps to its audience", async () => {
    await moveIn();
    await add("kettle.md", { key: "kettle", product: "kettle" });
    const { editionId } = await add("toaster.md", { product: "toaster", draft: "true", audience: "staff" });
    await putCustomer(owner, "early", { holdings: [{ documentKey: "terms", from: "2024-01-01" }] });
    const [early, visitor] = [await home.reader(as("early")), await home.reader()];
    expect(await applying(early)).toEqual(["kettle.md"]);
    expect((await listReadersProducts(early)).products).toEqual(["kettle"]);
    const published = { editionId, publication: "published", effectiveFrom: null, effectiveTo: null };
    expect(await applying(withPreviewedEdition(owner, early, published))).toEqual(["toaster.md"]);
    expect(await applying(withPreviewedEdition(owner, visitor, published))).toEqual(["kettle.md"]);
    for (const scope of [early, home.worker])
      expect(() => withPreviewedEdition(scope, early, published)).toThrow("Only a member");
  });

  test("the timeline agrees with the predicate on every day", async () => {
    await moveIn();
    const days = ["2024-01-01", "2024-01-02", "2024-01-03", "2024-01-04"];
    const readers = await Promise.all(days.map((asOf) => home.reader({ asOf })));
    const added = [await add("0.md"), await add("1.md"), await add("2.md"), await add("3.md")];
    const day = fc.constantFrom(null, ...days.slice(0, 3));
    const row = fc.record({
      effectiveFrom: day,
      effectiveTo: fc.option(day, { freq: 2 }),
      corrects: fc.constantFrom(null, null, added[0].editionId),
      publication: fc.constantFrom("published", "published", "published", "draft", "withdrawn"),
      status: fc.constantFrom("ready", "ready", "ready", "failed", "queued"),
    });
    for (const rows of fc.sample(fc.array(row, { minLength: 4, maxLength: 4 }), { seed: 7, numRuns: 25 })) {
      await inHome(async (tx) => {
        for (const [at, each] of rows.entries())
          await tx
            .update(editions)
            .set({ ...each })
            .where(eq(editions.id, added[at].editionId));
      });
      const periods = layOutTimeline(rows.map((each, at) => ({ ...each, id: `${at}.md`, number: at })));
      const laidOut = days.map((each) =>
        periods.filter((period) => includesDay(period, each)).flatMap(({ editionId }) => editionId ?? []),
      );
      expect(await Promise.all(readers.map(applying)), JSON.stringify(rows)).toEqual(laidOut);
    }
  });
});
