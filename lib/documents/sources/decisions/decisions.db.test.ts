import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { jobsIn } from "@/lib/documents/bulk/testing/run-jobs";
import { discardEdition } from "@/lib/documents/editions/discard-edition";
import { rollBackEdition } from "@/lib/documents/editions/publish-edition";
import { mergeDocuments } from "@/lib/documents/findings/merge-documents";
import { ingestEdition } from "@/lib/documents/ingest/ingest-edition";
import { changeDocument } from "@/lib/documents/library/change-document";
import { listClauses } from "@/lib/documents/library/list-clauses";
import { listDocuments } from "@/lib/documents/library/list-documents";
import { addSource, changeSource, getSource, removeSource } from "@/lib/documents/sources/manage-sources";
import { syncPage } from "@/lib/documents/sources/sync-page";
import { syncSource } from "@/lib/documents/sources/sync-source";
import { testWorkspace } from "@/lib/documents/testing/test-workspace";
import { syncFile } from "@/lib/documents/upload/upload-folder";
import { excludeClause } from "@/lib/documents/viewer/exclude-clause";
import { deleteDocument } from "@/lib/erasure/delete-document";
import { eraseCustomer } from "@/lib/erasure/erase-customer";
import { purgeDocument } from "@/lib/erasure/purge-document";
import { tablesHolding } from "@/lib/erasure/testing/tables-holding";
import { startSite } from "@/lib/platform/outbound/testing/loopback-site";
import { liftDecision, listDecisions } from "./manage-decisions";

let site;
let workspace;
let owner;
let source;
beforeEach(async () => {
  [site, workspace] = await Promise.all([startSite(), testWorkspace()]);
  owner = workspace.owner;
});
afterEach(() => site.close());

const html = (words) => `<!doctype html><main><h1>Help</h1><p>${words}</p></main>`;
const serve = (path, words = `Words of ${path}.`) => site.pages.set(path, { body: html(words) });
const list = (...paths) =>
  site.pages.set("/sitemap.xml", {
    body: `<urlset>${paths.map((path) => `<url><loc>${site.url(path)}</loc></url>`).join("")}</urlset>`,
  });
const add = async (audience, path = "/sitemap.xml") => {
  source = await addSource(owner, { url: site.url(path), audience }, site.guard);
};
const sync = () => syncSource(workspace.worker, source.id, site.guard);
const byKey = async (key) => (await listDocuments(owner, { key })).documents[0];
const page = (path) => byKey(site.url(path));
const audiences = (...paths) => Promise.all(paths.map(async (path) => (await page(path))?.audience.join()));
const kinds = async () => (await listDecisions(owner)).decisions.map(({ kind }) => kind).sort();
const lift = async (kind) =>
  liftDecision(owner, (await listDecisions(owner)).decisions.find((each) => each.kind === kind).id);
const remove = async ({ id }) => {
  await deleteDocument(owner, id);
  await purgeDocument(workspace.worker, id);
};
const entry = (path, fetchBytes) => ({
  key: site.url(path),
  url: site.url(path),
  fetch: async () => ({ bytes: await fetchBytes(), fileName: "page.html" }),
});
const readLast = async (path) => ingestEdition(workspace.worker, (await page(path)).editions.at(-1).id);

async function start(...paths) {
  for (const path of paths) serve(path);
  list(...paths);
  await add(["public"]);
  await sync();
}

describe("a help centre's page", () => {
  test("that was made Staff and deleted stays away, and is still Staff once it is let back", async () => {
    await start("/a");
    await changeDocument(owner, (await page("/a")).id, { audience: ["staff"], products: ["Kettle"] });
    await remove(await page("/a"));
    await sync();
    await removeSource(owner, source.id);
    await add(["public"]);
    await sync();
    expect([await page("/a"), await kinds()]).toEqual([undefined, ["audience", "deleted", "products"]]);
    expect(site.requests.filter((path) => path === "/a")).toHaveLength(1);

    const [{ id }] = (await listDecisions(owner)).decisions;
    await expect(liftDecision((await testWorkspace()).owner, id)).rejects.toMatchObject({ code: "not_found" });
    await lift("deleted");
    await sync();
    expect(await page("/a")).toMatchObject({ audience: ["staff"], products: ["Kettle"] });
    await lift("audience");
    await lift("products");
    expect([await page("/a"), await kinds()]).toMatchObject([{ audience: ["public"], products: [] }, []]);
  });

  test("that a person retires or keeps while it is off the sitemap stays so", async () => {
    await start("/a", "/b");
    list();
    await sync();
    await (await jobsIn(workspace)).change({ kind: "retire", selection: { ids: [(await page("/a")).id] } });
    await changeDocument(owner, (await page("/b")).id, { retired: false });
    await sync();
    expect([(await page("/b")).retired, await kinds()]).toEqual([false, ["kept", "retired"]]);
    await lift("kept");
    expect((await page("/b")).retired).toBe(true);

    list("/a", "/b");
    await sync();
    expect([(await page("/a")).retired, (await page("/b")).retired]).toEqual([true, false]);
    await lift("retired");
    expect((await page("/a")).retired).toBe(false);
  });

  test("follows its source's audience, unless that would widen what a person chose", async () => {
    await start("/a", "/b");
    const selection = { ids: [(await page("/b")).id] };
    await (await jobsIn(workspace)).change({
      kind: "audience",
      selection,
      change: { mode: "replace", audience: ["customers"] },
    });
    const { version, pagesWithOwnAudience } = await getSource(owner, source.id);
    expect(pagesWithOwnAudience).toBe(1);
    await changeSource(owner, source.id, { audience: ["group:gold"], products: ["Kettle"], ifVersion: version });
    expect(await audiences("/a", "/b")).toEqual(["group:gold", "group:gold"]);
    expect((await page("/b")).products).toEqual(["Kettle"]);
    const stale = changeSource(owner, source.id, { audience: ["public"], ifVersion: version });
    await expect(stale).rejects.toMatchObject({ reason: "stale_version" });
    await changeSource(owner, source.id, { audience: ["public"] });
    expect(await audiences("/a", "/b")).toEqual(["public", "group:gold"]);

    await removeSource(owner, source.id);
    await add(["staff"]);
    expect(await audiences("/a", "/b")).toEqual(["staff", "staff"]);
    await removeSource(owner, source.id);
    await add(["public"]);
    await sync();
    expect(await audiences("/a", "/b")).toEqual(["public", "staff"]);
  });

  test("gains no reader from another source that takes it over, and loses them even if it cannot be fetched", async () => {
    await start("/a");
    await removeSource(owner, source.id);
    site.pages.set("/other.xml", site.pages.get("/sitemap.xml"));
    site.pages.set("/a", { status: 503 });
    await add(["staff"], "/other.xml");
    await sync();
    expect(await audiences("/a")).toEqual(["staff"]);
    await removeSource(owner, source.id);
    await add(["public"]);
    await sync();
    expect([await audiences("/a"), await kinds()]).toEqual([["staff"], ["audience"]]);
  });

  test("obeys what a person decides while it is being fetched", async () => {
    await start("/a");
    const during = (path, decide) =>
      syncPage(
        workspace.worker,
        source.id,
        entry(path, async () => {
          await decide();
          return Buffer.from(html(`New words, ${Math.random()}.`));
        }),
      );
    const { id } = await page("/a");
    await during("/a", () => changeDocument(owner, id, { audience: ["staff"], retired: true, title: "Ours" }));
    expect(await page("/a")).toMatchObject({ audience: ["staff"], retired: true, title: "Ours", editions: [{}, {}] });
    await during("/a", () => deleteDocument(owner, id));
    await during("/b", () => changeSource(owner, source.id, { audience: ["customers"] }));
    await during("/c", () => removeSource(owner, source.id));
    expect(await audiences("/a", "/b", "/c")).toEqual([undefined, "customers", undefined]);
  });

  test("does not get back the words that were rolled back, nor its document after a merge", async () => {
    await start("/a");
    await readLast("/a");
    serve("/a", "Wrong words.");
    await sync();
    await readLast("/a");
    const { id, editions } = await page("/a");
    await rollBackEdition(owner, id, editions[1].id);
    serve("/a", "Right words.");
    await sync();
    await readLast("/a");
    serve("/a", "Wrong words.");
    await sync();
    expect((await page("/a")).editions.map(({ publication }) => publication)).toEqual([
      "published",
      "withdrawn",
      "published",
    ]);

    await removeSource(owner, source.id);
    await mergeDocuments(owner, id, { into: (await workspace.publish("help.md", "# Help\n\nOurs.")).id });
    await add(["public"]);
    await sync();
    expect([await page("/a"), await kinds()]).toEqual([undefined, ["merged"]]);
  });

  test("keeps an excluded section out when its words change, or go and return", async () => {
    const show = async (section) => {
      serve("/a", `Returns take five days.</p>${section}<h2>Delivery</h2><p>We deliver on weekdays.`);
      await sync();
      await readLast("/a");
      return (await listClauses(owner, (await page("/a")).id)).clauses;
    };
    const discount = (code) => `<h2>Discount</h2><p>The code is ${code}.</p>`;
    const keptOut = (clauses) => clauses.flatMap(({ excluded, text }) => (excluded ? text : [])).join(" ");
    list("/a");
    await add(["public"]);
    await excludeClause(owner, (await show(discount("SPRING"))).find(({ label }) => label === "Discount").id, true);
    expect(keptOut(await show(""))).toBe("");
    expect(keptOut(await show(discount("AUTUMN")))).toMatch(/^Discount\sThe code is AUTUMN\.$/);
  });
});

describe("a folder's file", () => {
  const ingest = (content, audience = ["public"], file = "terms.md") =>
    syncFile(owner, file, Buffer.from(content), { key: "manuals", audience });

  test("takes no new reader, undoes no upload, and stays deleted", async () => {
    const { id } = await ingest("# Terms\n\nOne.");
    await workspace.upload("terms.md", "# Terms\n\nCorrected.", { key: "manuals/terms.md" });
    expect((await ingest("# Terms\n\nOne.")).result).toBe("unchanged");
    await changeDocument(owner, id, { audience: ["staff"] });
    expect((await ingest("# Terms\n\nTwo.")).result).toBe("changed");
    expect(await byKey("manuals/terms.md")).toMatchObject({ audience: ["staff"], editions: [{}, {}, {}] });
    await remove({ id });
    expect((await ingest("# Terms\n\nThree.")).result).toBe("skipped");
    await lift("deleted");
    await ingest("# Terms\n\nThree.");
    expect((await byKey("manuals/terms.md")).audience).toEqual(["staff"]);
  });

  test("keeps its key, so that the next run adds no public copy of a restricted document", async () => {
    const { id } = await ingest("# Terms\n\nOne.");
    await changeDocument(owner, id, { key: "manuals/terms.md", audience: ["staff"] });
    await expect(changeDocument(owner, id, { key: "terms" })).rejects.toThrow("keeps its key");
    await ingest("# Terms\n\nOne.");
    expect((await listDocuments(owner, {})).documents).toMatchObject([{ id, audience: ["staff"], synced: true }]);
  });

  test("that failed and was discarded is not tried again", async () => {
    const broken = () => ingest("%PDF-1.7 and no more", ["public"], "broken.pdf");
    const { id, editionId } = await broken();
    await ingestEdition(workspace.worker, editionId);
    await discardEdition(owner, id, editionId);
    expect((await broken()).result).toBe("skipped");
  });

  test("of an erased customer does not return, and its name is not kept", async () => {
    const schedule = () => ingest("# Schedule\n\nYour excess is £350.", ["customer:q7781"], "q7781.md");
    const { id } = await schedule();
    await eraseCustomer(owner, "q7781");
    await purgeDocument(workspace.worker, id);
    expect([(await schedule()).result, await tablesHolding("q7781")]).toEqual(["skipped", []]);
  });
});

test("decisions that race with syncs all hold", async () => {
  const paths = ["/a", "/b", "/c", "/d", "/e", "/f"];
  await start(...paths);
  const ids = await Promise.all(paths.map(async (path) => (await page(path)).id));
  const decide = (id, at) => (at % 2 ? deleteDocument(owner, id) : changeDocument(owner, id, { audience: ["staff"] }));
  await Promise.all(
    paths.map((path, at) => {
      let decided: Promise<unknown>;
      // Not awaited, so that it races with the storing of the new edition.
      const fetched = async () => {
        decided = Promise.all([decide(ids[at], at), changeSource(owner, source.id, { products: [path] })]);
        return Buffer.from(html("New words."));
      };
      return syncPage(workspace.worker, source.id, entry(path, fetched)).then(() => decided);
    }),
  );
  expect(await audiences(...paths)).toEqual(["staff", undefined, "staff", undefined, "staff", undefined]);
  expect((await page("/a")).products).toEqual((await getSource(owner, source.id)).products);
});
