import { sql } from "drizzle-orm";
import { strToU8, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { bulkWork } from "@/bin/worker/bulk-work";
import { database } from "@/db/client";
import { inWorkspace } from "@/db/workspace-transaction";
import { addMember } from "@/lib/access/testing/add-member";
import { Outage } from "@/lib/base/outage";
import { jobsIn } from "@/lib/documents/bulk/testing/run-jobs";
import { getDocument } from "@/lib/documents/document";
import { changeDocument } from "@/lib/documents/library/change-document";
import { listDocuments } from "@/lib/documents/library/list-documents";
import { testWorkspace } from "@/lib/documents/testing/test-workspace";
import { deleteDocument } from "@/lib/erasure/delete-document";
import { deleteWorkspace, purgeWorkspace } from "@/lib/erasure/delete-workspace";
import { eraseCustomer } from "@/lib/erasure/erase-customer";
import { purgeDocument } from "@/lib/erasure/purge-document";
import { listOriginals } from "@/lib/platform/testing/list-originals";
import { putCustomer } from "@/lib/workspaces/customers";
import { forgetOldJobs, removeEndedFile } from "./clean-up-jobs";
import { controlJob } from "./control-job";
import { exportFailures, listJobs, readJob } from "./read-jobs";

async function setUp() {
  const workspace = await testWorkspace();
  const { owner } = workspace;
  const query = (statement) => inWorkspace(owner, (tx) => tx.execute(statement));
  const queued = async (name) =>
    (
      await database().execute(
        sql`select data->>'id' as id from pgboss.job where name = ${name} and data->>'workspaceId' = ${owner.workspaceId}`,
      )
    ).map(({ id }) => id);
  const count = async (table) => (await query(sql`select from ${sql.identifier(table)}`)).length;
  const stored = async () => JSON.stringify(await query(sql`select * from bulk_jobs`));
  const jobs = await jobsIn(workspace);
  const confirmed = async (kind, content) => {
    const { id } = await jobs.run(await jobs.send(kind, content));
    return controlJob(jobs.member, id, "confirm");
  };
  return { ...workspace, ...jobs, query, queued, count, stored, confirmed };
}

const customers = (count) => ["id,key,from", ...Array.from({ length: count }, (_, n) => `c${n},home,2025-01-01`)];

/** The customer importer, with `event` run between its first two transactions. */
const interrupted = (event) => ({
  customers: async (member, bytes, options, progress) => {
    const stop = new Error();
    const hold = (tx) => (saved ? Promise.reject(stop) : progress.hold(tx));
    let saved: { done: number } | undefined;
    const save = (tx, part, place) => {
      saved = place;
      return progress.save(tx, part, place);
    };
    await expect(bulkWork.customers(member, bytes, options, { hold, save })).rejects.toBe(stop);
    await event();
    await bulkWork.customers(member, bytes, { ...options, from: saved.done }, progress);
  },
});

describe("an import", () => {
  test("is only stored by its request, once for a key, and the worker checks it and then imports it", async () => {
    const { send, run, member, owner, queued, count } = await setUp();
    const file = [...customers(2), "bad,home,never"].join("\n");
    const [job, again] = await Promise.all([send("customers", file, "one"), send("customers", file, "one")]);
    expect([job.state, job.total, again.id, await queued("run-import")]).toEqual(["waiting", null, job.id, [job.id]]);
    await expect(send("customers", "id\nother", "one")).rejects.toMatchObject({ code: "conflict" });

    expect(await run(job)).toMatchObject({ state: "checked", dryRun: true, added: 2, failed: 1 });
    expect(await count("customers")).toBe(0);
    for (const _ of [1, 2]) await controlJob(member, job.id, "confirm");
    expect(await queued("run-import")).toHaveLength(2);
    for (const _ of [1, 2]) expect(await run(job)).toMatchObject({ state: "done", dryRun: false, added: 2, failed: 1 });
    expect([await count("holdings"), await listOriginals(owner)]).toEqual([2, []]);

    expect(await listJobs(owner)).toMatchObject([{ id: job.id, fileName: "list", done: 2, total: 2 }]);
    expect((await readJob(owner, job.id)).report.failed.lines).toMatchObject([{ line: 4 }]);
    expect((await exportFailures(owner, job.id)).csv).toMatch(/Cause of failure.*\r\n4,.*"never"\r\n$/);
    const outsider = (await testWorkspace()).owner;
    for (const read of [readJob, exportFailures])
      await expect(read(outsider, job.id)).rejects.toMatchObject({ code: "not_found" });
  });

  test("goes on from its last batch after an outage, and counts each row once", async () => {
    const { confirmed, run, owner, count } = await setUp();
    const rows = [...customers(300), "c0,home,never", "c299,home,2025-01-01,extra", "c299,home,2025-02-01"];
    const job = await confirmed("customers", rows.join("\n"));
    const outage = () => Promise.reject(new Outage("The database does not answer."));
    await expect(run(job, interrupted(outage))).rejects.toThrow("does not answer");
    expect(await readJob(owner, job.id)).toMatchObject({ state: "running", done: 250, total: 300 });
    const ended = await run(job);
    expect(ended).toMatchObject({ state: "done", added: 301, unchanged: 0, failed: 2 });
    expect([ended.report.added.count, ended.report.added.lines.length, await count("holdings")]).toEqual([
      301, 100, 301,
    ]);
  });

  test("stops between batches, and goes on when told", async () => {
    const { confirmed, run, member, count } = await setUp();
    const job = await confirmed("customers", customers(300).join("\n"));
    const stop = () => controlJob(member, job.id, "stop");
    expect(await run(job, interrupted(stop))).toMatchObject({ state: "stopped", done: 250, error: null });
    expect(await count("customers")).toBe(250);
    await controlJob(member, job.id, "resume");
    expect(await run(job)).toMatchObject({ state: "done", added: 300 });
  });

  test("takes many holdings of few customers in many transactions", async () => {
    const { send, run } = await setUp();
    const rows = Array.from({ length: 2000 }, (_, n) => `c${n % 4},key-${n},2025-01-01`);
    const sizes = [];
    const watched = (member, bytes, options, { hold, save }) => {
      const note = (tx, part, place) => sizes.push(part.added.count) && save(tx, part, place);
      return bulkWork.customers(member, bytes, options, { hold, save: note });
    };
    await run(await send("customers", ["id,key,from", ...rows].join("\n")), { customers: watched });
    expect(sizes).toEqual([500, 500, 500, 500]);
  });

  test("of a file that cannot be used says why, and keeps no file", async () => {
    const { send, run, owner } = await setUp();
    const failed = await run(await send("documents", "file,key"));
    expect(failed).toMatchObject({ state: "failed", error: expect.stringContaining("not a ZIP") });
    expect(await listOriginals(owner)).toEqual([]);
  });

  test("of test questions is a job too", async () => {
    const { confirmed, run, count } = await setUp();
    const job = await confirmed("questions", "question,silent\nIs a comet covered?,yes");
    expect(await run(job)).toMatchObject({ state: "done", added: 1 });
    expect(await count("saved_questions")).toBe(1);
  });
});

describe("an import's file and report", () => {
  const FILE = "id,name,key,from\nplanted,Planted name,home,2025-01-01\nplanted,,home,never";

  test("go when a customer is erased, and a waiting import cannot bring them back", async () => {
    const { send, confirmed, run, owner, worker, stored, queued, count } = await setUp();
    const done = await run(await confirmed("customers", FILE));
    const unusable = await run(await send("customers", "Planted name,planted"));
    const waiting = await confirmed("customers", `${FILE}\nplanted,,motor,2025-01-01`);
    expect([unusable.error, await listOriginals(owner)]).toEqual([expect.stringContaining("Planted"), [waiting.id]]);

    await eraseCustomer(owner, "planted");
    expect(await stored()).not.toMatch(/planted/i);
    expect(await queued("remove-import")).toEqual([waiting.id]);
    await removeEndedFile(worker, waiting.id);
    expect(await listOriginals(owner)).toEqual([]);
    expect(await run(waiting)).toMatchObject({ state: "failed", error: expect.stringContaining("was erased") });
    expect(await readJob(owner, done.id)).toMatchObject({ state: "done", added: 1, failed: 1, report: null });
    expect(await count("customers")).toBe(0);
  });

  test("go when the erasure comes in the middle, and nothing more is written", async () => {
    const { confirmed, run, owner, stored, count } = await setUp();
    await putCustomer(owner, "c299", {});
    const job = await confirmed("customers", customers(300).join("\n"));
    const erase = () => eraseCustomer(owner, "c299");
    expect(await run(job, interrupted(erase))).toMatchObject({ state: "failed", added: 250, report: null });
    expect([await count("customers"), await listOriginals(owner)]).toEqual([250, []]);
    expect(await stored()).not.toContain("c299");
  });

  test("go with a deleted document that they hold, unless they came after its deletion", async () => {
    const { send, confirmed, run, owner, worker, stored } = await setUp();
    const zip = (key, text) =>
      zipSync({ "manifest.csv": strToU8(`file,key,audience\na.md,${key},staff`), "a.md": strToU8(text) });
    await run(await confirmed("documents", zip("planted", "# One")));
    const unrelated = await run(await confirmed("documents", zip("other", "# Other")));
    const checked = await run(await send("documents", zip("planted", "# Two")));
    const [{ id }] = (await listDocuments(owner, { key: "planted" })).documents;
    await deleteDocument(owner, id);
    const later = await send("documents", zip("planted", "# Three"));
    await purgeDocument(worker, id);
    expect(await stored()).not.toContain("planted");
    expect((await run(checked)).state).toBe("failed");
    expect(await listOriginals(owner)).not.toContain(checked.id);
    expect((await readJob(owner, unrelated.id)).report.added.count).toBe(1);
    expect((await run(later)).state).toBe("checked");
  });

  test("go with their workspace", async () => {
    const { send, run, owner, worker, slug, count } = await setUp();
    await run(await send("customers", FILE));
    await deleteWorkspace(owner, slug);
    await purgeWorkspace(worker);
    expect([await count("bulk_jobs"), await listOriginals(owner)]).toEqual([0, []]);
  });

  test("go by themselves after a day, and after a month", async () => {
    const { send, run, owner, query, count } = await setUp();
    const { id } = await run(await send("customers", FILE));
    const age = async (hours) => {
      await query(sql`update bulk_jobs set updated_at = now() - make_interval(hours => ${hours})`);
      await forgetOldJobs();
      return [await count("bulk_jobs"), await listOriginals(owner)];
    };
    expect(await age(23)).toEqual([1, [id]]);
    expect(await age(25)).toEqual([1, []]);
    expect(await age(31 * 24)).toEqual([0, []]);
  });
});

describe("a bulk change", () => {
  const TO_PUBLIC = { kind: "audience", change: { mode: "replace", audience: ["public"] } };

  test("is one job for a key, and does not undo a change that was made while it waited", async () => {
    const { upload, start, run, owner, queued } = await setUp();
    const ids = [];
    for (const key of ["a", "b"]) ids.push((await upload("a.md", "# A", { key, audience: "customers" })).id);
    await putCustomer(owner, "holder", {
      holdings: ["a", "b"].map((documentKey) => ({ documentKey, from: "2025-01-01" })),
    });
    const request = { ...TO_PUBLIC, selection: { ids }, key: "one" };
    const job = await start(request);
    expect([(await start(request)).id, await queued("run-bulk-change")]).toEqual([job.id, [job.id]]);
    await changeDocument(owner, ids[1], { audience: ["staff"] });
    await Promise.all([run(job), run(job)]);
    expect(await readJob(owner, job.id)).toMatchObject({
      state: "done",
      done: 2,
      holders: 0,
      failed: 1,
      refused: [{ key: "b", cause: expect.stringContaining("newer change stays") }],
    });
    const audiences = await Promise.all(ids.map(async (id) => (await getDocument(owner, id)).audience));
    expect(audiences).toEqual([["public"], ["staff"]]);
    expect((await exportFailures(owner, job.id)).csv).toContain('"b","A","It was changed');
    const change = { mode: "replace", audience: ["staff"] };
    expect((await start({ ...request, change, key: "two" })).holders).toBe(1);
  });

  test("stops when its member is no longer an editor, and another can let it go on", async () => {
    const workspace = await setUp();
    const { id } = await workspace.upload("a.md", "# A");
    const job = await workspace.start({ kind: "retire", selection: { ids: [id] } });
    await workspace.query(sql`update members set role = 'agent' where user_id = ${workspace.userId}`);
    expect(await workspace.run(job)).toMatchObject({
      state: "stopped",
      changed: 0,
      error: expect.stringMatching(/no longer/),
    });
    const { member, email } = await addMember(workspace, "editor");
    await controlJob(member, job.id, "resume");
    expect(await workspace.run(job)).toMatchObject({ state: "done", changed: 1, actor: email });
  });
});
