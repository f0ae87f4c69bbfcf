import { eq, sql } from "drizzle-orm";
import { strToU8, zipSync } from "fflate";
import { beforeEach, describe, expect, test } from "vitest";
import { database } from "@/db/client";
import { queueWrites } from "@/db/queue-writes";
import { editions } from "@/db/schema/documents";
import { clauses, readings } from "@/db/schema/readings";
import { likenesses } from "@/db/schema/todos";
import { inWorkspace } from "@/db/workspace-transaction";
import { getDocument } from "@/lib/documents/document";
import { discardEdition } from "@/lib/documents/editions/discard-edition";
import { publishEdition, rollBackEdition } from "@/lib/documents/editions/publish-edition";
import { changeDocument } from "@/lib/documents/library/change-document";
import { listClauses } from "@/lib/documents/library/list-clauses";
import { listDocuments } from "@/lib/documents/library/list-documents";
import { testWorkspace } from "@/lib/documents/testing/test-workspace";
import { inWorkspaceWithJobs } from "@/lib/platform/jobs";
import { listOriginals } from "@/lib/platform/testing/list-originals";
import { abandonEdition, ingestEdition } from "./ingest-edition";
import { claimEdition } from "./ingestion-run";
import { reingestEdition } from "./reingest-edition";
import { storeReading } from "./store-reading";

const policy = (excess) =>
  `# Home Policy\n\n4.1 We pay for a burst pipe. The excess is £${excess}.\n\n4.2 We pay for a stolen bicycle.`;

let workspace;
beforeEach(async () => {
  workspace = await testWorkspace();
});

const found = async (question = "burst pipe") => (await workspace.search(question)).map(({ text }) => text).join("\n");
const jobsFor = (id) => database().execute(sql`select name from pgboss.job where data->>'id' = ${id}`);
const countOf = (table) => inWorkspace(workspace.owner, (tx) => tx.$count(table));

describe("an upload", () => {
  test("commits with its job, and a job rolls back with its transaction", async () => {
    const { id, editionId } = await workspace.upload("policy.md", policy(250));
    expect(await jobsFor(editionId)).toEqual([{ name: "ingest-edition" }]);
    expect(await getDocument(workspace.owner, id)).toMatchObject({ status: "queued", title: "Policy" });

    const failing = inWorkspaceWithJobs(workspace.owner, async (_tx, enqueue) => {
      await enqueue("purge-document", id);
      throw new Error("later step");
    });
    await expect(failing).rejects.toThrow("later step");
    expect(await jobsFor(id)).toEqual([]);
  });

  test.each([
    [{ audience: "everyone" }, /audience.*must be public/],
    [{ audience: "customer:" }, /audience/],
    [{ effectiveFrom: "2024-02-30" }, /effectiveFrom: must be a real date/],
    [{ effectiveFrom: "2024-02-01", effectiveTo: "2024-01-31" }, /effectiveTo: must not be before/],
    [{ key: "a\0b" }, /key: must not hold control characters/],
    [{ corrects: crypto.randomUUID() }, /corrects: must be the id of an edition/],
  ])("with %j is refused, and leaves nothing", async (fields, message) => {
    await expect(workspace.upload("policy.md", policy(250), fields)).rejects.toThrow(message);
    expect((await listDocuments(workspace.owner)).documents).toEqual([]);
  });

  test("needs a date once the document's editions have one", async () => {
    await workspace.upload("policy.md", policy(250), { key: "home", effectiveFrom: "2024-01-01" });
    await expect(workspace.upload("policy.md", policy(400), { key: "home" })).rejects.toThrow(
      /needs the day it takes effect/,
    );
  });

  test("cannot change the products of the wording in force", async () => {
    await workspace.upload("policy.md", policy(250), { key: "home", product: ["home", "flat"] });
    await workspace.upload("policy.md", policy(300), { key: "home", product: ["flat", "home"] });
    await expect(workspace.upload("policy.md", policy(400), { key: "home", product: "car" })).rejects.toMatchObject({
      code: "conflict",
    });
  });

  test("under one new key from several callers at once makes one document", async () => {
    const added = await Promise.all([1, 2, 3, 4].map((n) => workspace.upload("policy.md", policy(n), { key: "home" })));
    expect(new Set(added.map(({ id }) => id)).size).toBe(1);
    expect((await getDocument(workspace.owner, added[0].id)).editions.map(({ number }) => number)).toEqual([
      1, 2, 3, 4,
    ]);
  });

  test("keeps an odd file name and title as clean text", async () => {
    const { id } = await workspace.upload("..\\..\\Bedingungen\0 für\u202e Ü.MD", "Text.", {
      title: "A\0 <b>title</b>\ud800",
    });
    const document = await getDocument(workspace.owner, id);
    expect([document.title, document.editions[0].fileName]).toEqual(["A <b>title</b>\ufffd", "Bedingungen für Ü.MD"]);
  });

  test("of a ZIP makes a document of each file, names those it cannot read, and adds editions when sent again", async () => {
    const zip = zipSync({
      "a/terms.md": strToU8(policy(1)),
      "empty.txt": new Uint8Array(),
      "b/terms.md": strToU8(policy(2)),
    });
    const first = await workspace.upload("all.zip", zip, { key: "set" });
    expect(first.documents.map(({ file }) => file)).toEqual(["a/terms.md", "b/terms.md"]);
    expect(first.skipped).toEqual([{ file: "empty.txt", error: expect.stringMatching(/empty/) }]);
    const second = await workspace.upload("all.zip", zip, { key: "set" });
    expect(second.documents.map(({ id }) => id)).toEqual(first.documents.map(({ id }) => id));
    await expect(workspace.upload("all.zip", zip, { key: "set", audience: "staff" })).rejects.toMatchObject({
      code: "conflict",
    });
  });

  test("is refused to an agent", async () => {
    workspace.owner.role = "agent";
    await expect(workspace.upload("policy.md", policy(250))).rejects.toMatchObject({ code: "forbidden" });
  });
});

describe("ingestion", () => {
  test("switches from the old wording to the new in one step", async () => {
    await workspace.publish("policy.md", policy(250), { key: "home" });
    const { editionId } = await workspace.upload("policy.md", policy(400), { key: "home" });
    let done = false;
    const ingesting = ingestEdition(workspace.worker, editionId).then(() => {
      done = true;
    });
    while (!done) expect((await found()).match(/£\d+/g)).toHaveLength(1);
    await ingesting;
    expect((await found()).match(/£\d+/g)).toEqual(["£400"]);
  });

  test("can run twice at once and again afterwards, and leaves one reading", async () => {
    const { id, editionId } = await workspace.upload("policy.md", policy(250));
    await Promise.all([ingestEdition(workspace.worker, editionId), ingestEdition(workspace.worker, editionId)]);
    await ingestEdition(workspace.worker, editionId);
    expect(await getDocument(workspace.owner, id)).toMatchObject({ status: "ready", title: "Home Policy" });
    expect(await countOf(readings)).toBe(1);
    expect((await found()).match(/burst pipe/g)).toHaveLength(1);
  });

  test("takes over from a run that died halfway, and clears what it left", async () => {
    const { id, editionId } = await workspace.upload("policy.md", policy(250));
    const dead = await claimEdition(workspace.worker, editionId);
    const writes = queueWrites(workspace.worker);
    await storeReading(
      dead,
      "",
      { language: "en", pages: [], clauses: [], links: [], passages: [], figures: [] },
      writes,
    );
    await writes.flush();
    expect(await countOf(readings)).toBe(1);
    expect((await getDocument(workspace.owner, id)).status).toBe("processing");
    await ingestEdition(workspace.worker, editionId);
    expect(await found()).toMatch(/£250/);
    expect(await countOf(readings)).toBe(1);
  });

  test("sees that documents which are read at once are alike", async () => {
    const added = [];
    for (const name of ["a.md", "b.md", "c.md", "d.md"]) added.push(await workspace.upload(name, policy(250)));
    await Promise.all(added.map(({ editionId }) => ingestEdition(workspace.worker, editionId)));
    expect(await countOf(likenesses)).toBe(3);
  });

  test("records a fault of the file as a sentence", async () => {
    const { id, editionId } = await workspace.upload("cut.pdf", "%PDF-1.7\n1 0 obj\n<< /Type");
    await ingestEdition(workspace.worker, editionId);
    expect(await getDocument(workspace.owner, id)).toMatchObject({
      status: "failed",
      error: expect.stringMatching(/cut off|damaged/),
    });
  });

  test("shows a job that the queue gave up as failed, and a retry then works", async () => {
    const { id, editionId } = await workspace.upload("policy.md", policy(250));
    await abandonEdition(workspace.worker, editionId);
    expect((await getDocument(workspace.owner, id)).status).toBe("failed");
    await reingestEdition(workspace.owner, id, editionId);
    await ingestEdition(workspace.worker, editionId);
    expect(await getDocument(workspace.owner, id)).toMatchObject({ status: "ready", error: undefined });
  });
});

describe("reading again", () => {
  test("serves throughout, keeps the old clauses for their citations, and keeps an admin's exclusions", async () => {
    const { id, editionId } = await workspace.publish("policy.md", policy(250));
    const before = (await listClauses(workspace.owner, id)).clauses;
    await inWorkspace(workspace.owner, (tx) =>
      tx.update(clauses).set({ excluded: true }).where(eq(clauses.label, "4.2")),
    );
    await reingestEdition(workspace.owner, id, editionId);
    expect(await found()).toMatch(/£250/);

    await ingestEdition(workspace.worker, editionId);
    const after = (await listClauses(workspace.owner, id)).clauses;
    expect(after.map(({ text }) => text)).toEqual(before.map(({ text }) => text));
    expect(after[0].id).not.toBe(before[0].id);
    expect(await countOf(clauses)).toBe(before.length * 2);
    expect(await found("stolen bicycle")).not.toMatch(/bicycle/);
  });

  test("follows a change of title, so that the new title is searched", async () => {
    await workspace.publish("other.md", policy(100));
    const { id, editionId } = await workspace.publish("policy.md", policy(250));
    await changeDocument(workspace.owner, id, { title: "Lighthouse plan" });
    await ingestEdition(workspace.worker, editionId);
    expect((await workspace.search("Lighthouse burst pipe"))[0]).toMatchObject({
      documentId: id,
      title: "Lighthouse plan",
    });
  });
});

describe("the title and review date that came with an edition", () => {
  const [FIRST, SECOND, THIRD] = ["First", "Second", "Third"].map((title, at) => ({
    title,
    reviewBy: `203${at}-01-01`,
  }));
  const add = (fields) => workspace.upload("policy.md", policy(250), { key: "home", ...fields });
  const publish = (fields) => workspace.publish("policy.md", policy(250), { key: "home", ...fields });
  const rollBack = ({ id, editionId }) => rollBackEdition(workspace.owner, id, editionId);

  test("go when a draft is rolled back, and return when it is published again", async () => {
    await publish({});
    const draft = await publish({ ...SECOND, draft: "true" });
    for (const _ of ["once", "again"]) {
      expect(await publishEdition(workspace.owner, draft.id, draft.editionId)).toMatchObject(SECOND);
      expect(await rollBack(draft)).toMatchObject({
        title: "Home Policy",
        reviewBy: null,
        editions: [{ stage: null }, { stage: null }],
      });
    }
  });

  test.each([
    ["the last first", THIRD, [1, 0], SECOND],
    ["the last last", THIRD, [0, 1], THIRD],
    ["though both said the same", SECOND, [0, 1], SECOND],
    ["though the last said what the first did", FIRST, [1, 0], SECOND],
  ])("of two that are rolled back both go, %s", async (_, last, order, between) => {
    await add(FIRST);
    const added = [await add(SECOND), await add(last)];
    expect(await rollBack(added[order[0]])).toMatchObject(between);
    expect(await rollBack(added[order[1]])).toMatchObject(FIRST);
  });

  test("stay where an admin has set another since", async () => {
    await add(FIRST);
    const second = await add(SECOND);
    await changeDocument(workspace.owner, second.id, { title: "Own" });
    expect(await rollBack(second)).toMatchObject({ title: "Own", reviewBy: FIRST.reviewBy });
  });

  test("leave an edition that was read under them meanwhile", async () => {
    await add({});
    const second = await add(SECOND);
    const { id, editionId } = await publish({});
    await rollBack(second);
    await ingestEdition(workspace.worker, editionId);
    expect((await getDocument(workspace.owner, id)).title).toBe("Home Policy");
  });

  test("go when it fails and is discarded, as its file does, however its id is spelt", async () => {
    const first = await add(FIRST);
    const { id, editionId } = await add({ ...SECOND, corrects: first.editionId.toUpperCase() });
    await abandonEdition(workspace.worker, editionId);
    await discardEdition(workspace.owner, id, editionId.toUpperCase());
    expect(await getDocument(workspace.owner, id)).toMatchObject(FIRST);
    expect(await listOriginals(workspace.owner)).toEqual([first.editionId]);
  });
});

test("documents and clauses page by cursor without gaps or repeats", async () => {
  const uploaded = [];
  for (let n = 0; n < 52; n++) uploaded.unshift((await workspace.upload(`${n}.md`, "Text.")).id);
  const first = await listDocuments(workspace.owner);
  const second = await listDocuments(workspace.owner, { cursor: first.nextCursor });
  expect([...first.documents, ...second.documents].map(({ id }) => id)).toEqual(uploaded);
  expect(second.nextCursor).toBeNull();
  expect(() => listDocuments(workspace.owner, { cursor: "nonsense" })).toThrow(/cursor/);

  const items = Array.from({ length: 520 }, (_, n) => `Item ${n}`);
  const { id } = await workspace.publish("list.md", items.map((item) => `- ${item}`).join("\n"));
  const page = await listClauses(workspace.owner, id);
  const rest = await listClauses(workspace.owner, id, page.nextCursor);
  expect([...page.clauses, ...rest.clauses].map(({ text }) => text)).toEqual(items);
  expect(await countOf(editions)).toBe(53);
});
