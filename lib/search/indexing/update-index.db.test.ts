import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { sql } from "drizzle-orm";
import { afterAll, afterEach, beforeAll, expect, test, vi } from "vitest";
import { database } from "@/db/client";
import { modelStates } from "@/db/schema/global";
import { generations } from "@/db/schema/search";
import { inWorkspace } from "@/db/workspace-transaction";
import { findDueWork } from "@/lib/access/cross-workspace/find-due-work";
import { testWorkspace } from "@/lib/documents/testing/test-workspace";
import { modelState } from "@/lib/platform/model-states";
import { loadWording } from "@/lib/search/load-wording";
import { searchVectors } from "@/lib/search/retrieve/search-vectors";
import { searchPassages } from "@/lib/search/search-passages";
import { TERM_RULES } from "@/lib/search/text/terms";
import { addToHnsw, EXACT_SCAN_LIMIT } from "./add-to-hnsw";
import { changeEmbedder } from "./generations";
import { updateIndex } from "./update-index";

/** A hosted embedder that counts letters, and can be made to refuse texts. */
const host = { embedded: [], refuses: /$^/ };
const vectorOf = (text) => [..."abcdefghijklmnopqrstuvwxyz"].map((letter) => text.split(letter).length - 0.9);
const server = createServer(async (request, response) => {
  const { input } = await json(request);
  response.setHeader("content-type", "application/json");
  if (input.some((text) => host.refuses.test(text)))
    return response.writeHead(400).end('{"error":{"message":"Out of credit"}}');
  host.embedded.push(...input);
  response.end(JSON.stringify({ data: input.map((text) => ({ embedding: vectorOf(text) })) }));
});

beforeAll(() => once(server.listen(0, "127.0.0.1"), "listening"));
afterAll(() => once(server.close(), "close"));
afterEach(() => vi.unstubAllEnvs());

function useHosted(variable) {
  const name = `hosted:letters-${crypto.randomUUID()}`;
  vi.stubEnv("FINEPRINT_EMBEDDINGS_URL", `http://127.0.0.1:${server.address().port}/v1`);
  vi.stubEnv(variable, name);
  Object.assign(host, { embedded: [], refuses: /$^/ });
  return name;
}

async function recover(name) {
  Object.assign(host, { embedded: [], refuses: /$^/ });
  await database()
    .update(modelStates)
    .set({ updatedAt: new Date(0) })
    .where(sql`name = ${name}`);
}

const search = async (workspace, question) => searchPassages(await workspace.reader(), { question });
const isDue = async ({ owner }) => (await findDueWork(TERM_RULES)).some(({ id }) => id === owner.workspaceId);
const policy = (excess) =>
  `# Policy\n\n4.1 We pay for a burst pipe.\n\n4.2 The excess is £${excess}.\n\n4.3 We pay for a stolen bicycle.`;

test("an unchanged clause of a new edition is not embedded again", async () => {
  useHosted("FINEPRINT_EMBEDDER");
  const workspace = await testWorkspace();
  await workspace.publish("policy.md", policy(250), { key: "home" });
  host.embedded = [];
  await workspace.publish("policy.md", policy(400), { key: "home" });
  expect(host.embedded).toEqual([expect.stringMatching(/£400/)]);
  expect((await search(workspace, "bicycle")).trace.stages.vector).toHaveLength(3);
});

test("without its embedder a document is found by keyword, the cause is on record, and its vectors come later", async () => {
  const name = useHosted("FINEPRINT_EMBEDDER");
  host.refuses = /./;
  const workspace = await testWorkspace();
  await workspace.publish("policy.md", policy(250));
  expect((await search(workspace, "bicycle")).passages[0].text).toMatch(/stolen bicycle/);
  expect(await modelState(name)).toMatchObject({ state: "failed", error: expect.stringMatching(/HTTP 400/) });
  expect(await isDue(workspace)).toBe(true);

  await recover(name);
  await updateIndex(workspace.worker);
  expect((await search(workspace, "bicycle")).trace.stages.vector).toHaveLength(3);
  expect(await isDue(workspace)).toBe(false);
});

test("a change of embedder resumes where it broke off, while the old index serves and takes new documents", async () => {
  const name = useHosted("FINEPRINT_MULTILINGUAL_EMBEDDER");
  const workspace = await testWorkspace();
  await workspace.publish("policy.md", policy(250));
  await expect(changeEmbedder(workspace.owner, "/etc")).rejects.toThrow(/set up for/);
  await changeEmbedder(workspace.owner, name);
  await workspace.publish("hours.md", "We answer the phone from nine to five, on every day of the working week.");
  host.refuses = /phone/;
  await updateIndex(workspace.worker);
  const before = host.embedded.filter((text) => /We pay|excess/.test(text));
  const meanwhile = await search(workspace, "When can I call?");
  expect([meanwhile.trace.embedder, meanwhile.passages[0].text]).toEqual([
    expect.stringMatching(/MiniLM/),
    expect.stringMatching(/nine to five/),
  ]);

  await recover(name);
  await updateIndex(workspace.worker);
  expect([...before, ...host.embedded]).toHaveLength(4);
  expect((await search(workspace, "bicycle")).trace).toMatchObject({ embedder: name, documentsInScope: 2 });
  const kept = await inWorkspace(workspace.owner, (tx) =>
    tx.execute(sql`select generation, dimensions from vectors group by 1, 2`),
  );
  expect(kept).toEqual([{ generation: 2, dimensions: 26 }]);
});

test("an index made under older rules for terms is rebuilt with the vectors that it has", async () => {
  useHosted("FINEPRINT_EMBEDDER");
  const workspace = await testWorkspace();
  await workspace.publish("policy.md", policy(250));
  await inWorkspace(workspace.owner, (tx) => tx.update(generations).set({ termRules: TERM_RULES - 1 }));
  expect(await isDue(workspace)).toBe(true);
  host.embedded = [];
  await updateIndex(workspace.worker);
  expect([host.embedded, await isDue(workspace)]).toEqual([[], false]);
  expect((await search(workspace, "bicycle")).passages[0].text).toMatch(/stolen bicycle/);
});

test("HNSW finds what an exact scan finds, for a small workspace beside a large one, and leaves private documents out", async () => {
  useHosted("FINEPRINT_EMBEDDER");
  const rows = (count, word) =>
    [
      "Item,Note",
      ...Array.from(
        { length: count },
        (_, n) => `${n},${word} ${(n * 7919 + 13).toString(36)} ${(n ** 3).toString(36)}`,
      ),
    ].join("\n");
  const [large, small] = [await testWorkspace(), await testWorkspace()];
  await large.publish("large.csv", rows(300, "zigzag"));
  await small.publish("graphed.csv", rows(20, "plain"));
  await small.publish("private.csv", rows(5, "zigzag"), { audience: "customer:a" });
  for (const { worker } of [large, small]) await addToHnsw(worker, 1, 0);
  await small.publish("waiting.csv", rows(5, "plain"));
  const graphed = await inWorkspace(small.owner, (tx) =>
    tx.execute(sql`select count(*)::int from vectors where graphed`),
  );
  expect(graphed).toEqual([{ count: 20 }]);

  const wording = await loadWording(await small.reader());
  const asIfLarge = [...wording.readings.values()].map((reading) => ({ ...reading, passageCount: EXACT_SCAN_LIMIT }));
  const query = Float32Array.from(vectorOf("zigzag"));
  const scores = async (...among) => (await searchVectors(wording, query, 22, ...among)).map(({ score }) => score);
  expect(await scores()).toHaveLength(22);
  expect(await scores(asIfLarge)).toEqual((await scores()).map((score) => expect.closeTo(score, 5)));
});
