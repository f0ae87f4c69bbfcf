import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { inWorkspace, readInWorkspace } from "@/db/workspace-transaction";
import { ingestEdition } from "@/lib/documents/ingest/ingest-edition";
import { reingestEdition } from "@/lib/documents/ingest/reingest-edition";
import { changeDocument } from "@/lib/documents/library/change-document";
import { testWorkspace } from "@/lib/documents/testing/test-workspace";
import { deleteDocument } from "@/lib/erasure/delete-document";
import { EXACT_SCAN_LIMIT } from "@/lib/search/indexing/add-to-hnsw";
import { asStored, decodeHalfvecs, vectorText } from "@/lib/search/indexing/halfvec";
import { updateIndex } from "@/lib/search/indexing/update-index";
import { loadWording } from "@/lib/search/load-wording";
import { configuredModels } from "@/lib/search/search-models";
import { searchVectors } from "./search-vectors";

const POLICY =
  "# Policy\n\n4.1 We pay for a burst pipe.\n\n4.2 The excess is £250.\n\n4.3 We pay for a stolen bicycle.";

async function prepare(workspace, choice) {
  const wording = await loadWording(await workspace.reader(choice));
  const [vector] = await (await configuredModels.embedder(wording.embedder)).embed(["bicycle theft"], "query");
  return { wording, vector };
}

async function nearest(workspace, choice) {
  const { wording, vector } = await prepare(workspace, choice);
  return searchVectors(wording, vector, 40);
}

const readingsOf = (found) => [...new Set(found.map(({ readingId }) => readingId))];

test("numbers are rounded and read as the database does it", async () => {
  const { owner } = await testWorkspace();
  const edges = [0, 1, -1, 0.00001, -0.00003, 0.00006, 0.00007, 2049, 2051, -2049, 65504];
  const vector = Float32Array.from([...edges, ...Array.from({ length: 500 }, (_, at) => Math.sin(at) ** 5)]);
  const [{ bytes, values }] = await readInWorkspace(
    owner,
    sql`select halfvec_send(v) || halfvec_send(v) as bytes, to_json(v::real[]::float8[]) as values
        from (select ${vectorText(vector)}::halfvec as v) given`,
  );
  // Adding zero makes -0 and 0 the same.
  const plain = (numbers) => Array.from(numbers, (value) => value + 0);
  expect(plain(asStored(vector))).toEqual(plain(values));
  expect(plain(decodeHalfvecs(bytes))).toEqual(plain([...values, ...values]));
});

test("a scan in this process ranks as the database's does", async () => {
  const workspace = await testWorkspace();
  await workspace.publish("policy.md", POLICY);
  const { wording, vector } = await prepare(workspace);
  const asIfLarger = [...wording.readings.values()].map((reading) => ({ ...reading, passageCount: EXACT_SCAN_LIMIT }));
  const stored = await searchVectors(wording, vector, 2, asIfLarger);
  expect(stored).toHaveLength(2);
  expect(await searchVectors(wording, vector, 2)).toEqual(
    stored.map((each) => ({ ...each, score: expect.closeTo(each.score, 5) })),
  );
});

test("cached vectors are not served to another workspace, even one that asks for their reading", async () => {
  const [mine, theirs] = [await testWorkspace(), await testWorkspace()];
  for (const each of [mine, theirs]) await each.publish("policy.md", POLICY);
  expect(await nearest(theirs)).toHaveLength(3);
  const { wording, vector } = await prepare(mine);
  const foreign = [...(await prepare(theirs)).wording.readings.values()];
  expect(await searchVectors(wording, vector, 40, foreign)).toEqual([]);
});

test("a cached document is not found once it is restricted, read again or deleted", async () => {
  const workspace = await testWorkspace();
  const { owner, worker } = workspace;
  await workspace.publish("other.md", "# Hours\n\nWe open at nine.");
  const others = readingsOf(await nearest(workspace));
  const policyFor = async (choice) => readingsOf(await nearest(workspace, choice)).filter((id) => !others.includes(id));
  const staff = { reader: { staff: true } };
  const { id, editionId } = await workspace.publish("policy.md", POLICY);
  const first = await policyFor();
  expect(first).toHaveLength(1);

  await changeDocument(owner, id, { audience: ["staff"] });
  expect(await policyFor(staff)).toEqual(first);
  expect(await policyFor()).toEqual([]);

  await reingestEdition(owner, id, editionId);
  await ingestEdition(worker, editionId);
  const second = await policyFor(staff);
  expect(second).toHaveLength(1);
  expect(second).not.toEqual(first);

  await deleteDocument(owner, id);
  expect(await policyFor(staff)).toEqual([]);
});

test("a reading that lacks some vectors is not cached, and a new generation's are loaded anew", async () => {
  const workspace = await testWorkspace();
  const run = (statement) => inWorkspace(workspace.owner, (tx) => tx.execute(statement));
  await workspace.publish("policy.md", POLICY);
  await run(sql`delete from vectors where passage > 0`);
  await run(sql`update indexed_readings set embedded = false`);
  expect(await nearest(workspace)).toHaveLength(1);
  await updateIndex(workspace.worker);
  expect(await nearest(workspace)).toHaveLength(3);

  await run(sql`update generations set term_rules = 0`);
  await updateIndex(workspace.worker);
  await run(sql`delete from vectors where passage = 0`);
  expect(await nearest(workspace)).toHaveLength(2);
});
