import { sql } from "drizzle-orm";
import { strToU8, zipSync } from "fflate";
import sharp from "sharp";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { database } from "@/db/client";
import { documents, editions } from "@/db/schema/documents";
import { clauses } from "@/db/schema/readings";
import { uploadKeys } from "@/db/schema/upload-keys";
import { inWorkspace } from "@/db/workspace-transaction";
import { createApiKey } from "@/lib/access/keys/api-keys";
import { PERMISSIONS } from "@/lib/access/permissions";
import { BURST_PIPE, POLICY } from "@/lib/answers/testing/sample-policy";
import { testWorkspace } from "@/lib/documents/testing/test-workspace";
import { uploadForm } from "@/lib/documents/upload/upload-form";
import { forgetUploadKeys } from "@/lib/documents/upload/upload-once";
import { startSite } from "@/lib/platform/outbound/testing/loopback-site";
import * as giveWay from "@/lib/platform/serving/admit";
import { listOriginals } from "@/lib/platform/testing/list-originals";
import { callApi, nameOf, routes } from "./testing/call-api";
import { connectMcp } from "./testing/connect-mcp";
import { furnishWorkspace } from "./testing/furnish-workspace";

const keyed = routes.filter(({ handler }) => PERMISSIONS.includes(handler.declaration.permission));
const JSON_HEADERS = { "content-type": "application/json", accept: "application/json, text/event-stream" };
const LOGO = await sharp({ create: { width: 8, height: 8, channels: 3, background: "navy" } })
  .png()
  .toBuffer();

let site;
let url;
let home;
beforeAll(async () => {
  site = await startSite();
  site.pages.set("/", { status: 204 });
  url = `http://127.0.0.1:${site.port}`;
  vi.stubEnv("FINEPRINT_ALLOW_PRIVATE_ADDRESSES", "127.0.0.1");
  vi.stubEnv("FINEPRINT_OPERATOR_TOKEN", "operator");
  home = await furnishWorkspace(url);
});
afterAll(() => site.close());

/** A route's own example, with the workspace's ids, real files, and our site in place of any address. */
function exampleOf({ path, handler }, workspace) {
  const { example, form } = handler.declaration;
  const given = { params: workspace.paramsFor(path), headers: form ? {} : JSON_HEADERS };
  const ours = { url, address: url, systemId: workspace.things.lookups.systemId };
  if (!form)
    return { ...given, body: example && JSON.parse(JSON.stringify(example), (key, value) => ours[key] ?? value) };
  const { file, ...fields } = example;
  return { ...given, body: file.endsWith(".png") ? uploadForm("logo.png", LOGO) : uploadForm("a.md", POLICY, fields) };
}

describe("every keyed route", () => {
  test("refuses no key, and a key with every scope but its own", async () => {
    const lacking = {};
    for (const scope of PERMISSIONS)
      lacking[scope] = await createApiKey(
        home.owner,
        scope,
        PERMISSIONS.filter((each) => each !== scope),
      );
    for (const route of keyed) {
      const { permission } = route.handler.declaration;
      expect((await callApi(null, nameOf(route))).status, nameOf(route)).toBe(401);
      const { status, text } = await callApi(lacking[permission], nameOf(route));
      expect([status, text], nameOf(route)).toEqual([403, expect.stringContaining(permission)]);
    }
  });

  test("finds nothing of another workspace's, by its id or in a list", async () => {
    const { apiKey } = await testWorkspace();
    const secrets = Object.values(home.things).flatMap(Object.values);
    // To store a customer makes one of the key's own, whoever else has that id.
    const calls = keyed
      .filter(({ method, path }) => (path.includes("{") ? method !== "put" : method === "get"))
      // A customer who is not stored can be logged out. lib/access/sessions shows that it stays in its workspace.
      .filter(({ path }) => path !== "/customers/{id}/sessions");
    for (const route of calls) {
      const { status, text } = await callApi(apiKey, nameOf(route), exampleOf(route, home));
      expect(status, `${nameOf(route)}: ${text}`).toBe(route.path.includes("{") ? 404 : 200);
      expect(secrets.filter((secret) => text.includes(secret))).toEqual([]);
    }
  });

  test("answers its example as the OpenAPI file says", async () => {
    const own = await furnishWorkspace(url);
    // These examples need what this workspace lacks: a judge, a real id or name, a help desk, or a draft.
    const refusals = {
      "POST /checks": 503,
      "POST /documents/{id}/decisions": 404,
      "POST /documents/{id}/merges": 404,
      "POST /todos/dismissals": 404,
      "POST /help-desks/chatwoot/tests": 503,
      "POST /help-desks/zendesk/tests": 503,
      // The database is closed. lib/database-questions calls these on a real one.
      "POST /databases/{id}/questions": 409,
      "POST /databases/{id}/queries": 409,
      "POST /databases/{id}/examples": 409,
      "GET /databases/{id}/schema": 409,
      "PUT /databases/{id}/notes": 409,
      "PUT /embedder": 400,
      "DELETE /documents/{id}/editions/{editionId}": 409,
    };
    const deletions = keyed.filter(({ method }) => method === "delete");
    // Customers go last, since their hand-offs go with them.
    const inOrder = [...keyed.filter((route) => !deletions.includes(route)), ...deletions.toReversed()];
    for (const route of inOrder) {
      const { status, text } = await callApi(own.apiKey, nameOf(route), exampleOf(route, own));
      expect(status < 300 ? undefined : status, `${nameOf(route)}: ${text}`).toBe(refusals[nameOf(route)]);
    }
  });
});

test("only the operator's token makes a workspace, and no secret that it hands out is stored as it is", async () => {
  const create = (token) => callApi(token, "POST /workspaces", { body: { name: "Secretive" } });
  expect((await create(home.apiKey)).status).toBe(401);
  const { apiKey, identitySecret, slug } = (await create("operator")).body;
  const rotated = (await callApi(apiKey, "POST /identity-secret/rotations", { body: {} })).body.identitySecret;
  const { secret } = (await callApi(apiKey, "POST /webhooks", { body: { url: `${url}/token-in-the-address` } })).body;
  const shop = { name: "Shop", kind: "http", address: url, secret: "token-of-the-shop" };
  const { signingSecret } = (await callApi(apiKey, "POST /systems", { body: shop })).body;
  const signing = [secret, signingSecret].map((each) => each.replace("whsec_", ""));
  const secrets = [apiKey, identitySecret, rotated, ...signing, "token-in-the-address", shop.secret];
  const holding = [];
  for (const { name } of await database().execute(
    sql`select tablename as name from pg_tables where schemaname = 'public'`,
  )) {
    const found = await database().execute(sql`
      select distinct word from ${sql.identifier(name)} stored, unnest(${sql.param([slug, ...secrets])}::text[]) word
      where strpos(stored::text, word) > 0 and ${!["postings", "vectors", "clauses", "passages"].includes(name)}`);
    holding.push(...found.map(({ word }) => word));
  }
  expect([...new Set(holding)]).toEqual([slug]);
});

test("every list gives a cursor, and a short one comes whole unless a limit is given", async () => {
  for (const { path, handler } of keyed.filter(({ method }) => method === "get")) {
    const { returns, query } = handler.declaration;
    const fields = Object.values(returns?.shape ?? {});
    if (fields.length === 1 && fields[0].type === "array") expect.fail(`${path} is a list without a cursor`);
    if (returns?.shape?.nextCursor) expect(Object.keys(query.shape), path).toContain("cursor");
  }

  const { apiKey } = await testWorkspace();
  for (const list of ["sources", "webhooks"]) {
    const ids = [];
    for (const page of ["a", "b", "c"])
      ids.push((await callApi(apiKey, `POST /${list}`, { body: { url: `${url}/${page}` } })).body.id);
    const read = async (query) => {
      const { body } = await callApi(apiKey, `GET /${list}`, { query });
      return body.error?.message ?? [body[list].map(({ id }) => id), body.nextCursor];
    };
    const [all, none] = await read();
    expect([all.toSorted(), none]).toEqual([ids.toSorted(), null]);
    const [first, cursor] = await read({ limit: 2 });
    await callApi(apiKey, `DELETE /${list}/{id}`, { params: { id: first[1] } });
    expect([first, await read({ cursor })]).toEqual([all.slice(0, 2), [all.slice(2), null]]);
    expect(await read({ cursor: "nonsense" })).toMatch(/^cursor: must be/);
    expect(await read({ limit: 0 })).toBe("limit: must be at least 1.");
  }
});

test("the to-do list pages to its end", async () => {
  const { apiKey, owner } = await testWorkspace();
  const overdue = Array.from({ length: 30 }, (_, at) => ({
    key: `${at}`,
    title: "Old",
    titleGiven: true,
    reviewBy: "2020-01-01",
  }));
  await inWorkspace(owner, (tx) => tx.insert(documents).values(overdue));
  const first = (await callApi(apiKey, "GET /todos")).body;
  const last = (await callApi(apiKey, "GET /todos", { query: { cursor: first.nextCursor } })).body;
  const ids = [...first.overdue, ...last.overdue].map(({ document }) => document.id);
  expect([ids.length, new Set(ids).size, last.nextCursor]).toEqual([30, 30, null]);
});

describe("an upload with an Idempotency-Key", () => {
  const ZIP = zipSync({
    "a.md": strToU8("# A"),
    "empty.md": strToU8(""),
    "b.md": strToU8("# B"),
    "c.md": strToU8("# C"),
  });

  async function uploader() {
    const { apiKey, owner } = await testWorkspace();
    const send = (key, name = "a.md", content = "# Terms", fields = { key: "terms" }) =>
      callApi(apiKey, "POST /documents", {
        headers: { "idempotency-key": key },
        body: uploadForm(name, content, fields),
      });
    return { apiKey, owner, send, count: () => inWorkspace(owner, async (tx) => tx.$count(editions)) };
  }

  test("gives the first response again, when sent at once or later, and is 409 with other content", async () => {
    const { send, count, owner, apiKey } = await uploader();
    const atOnce = await Promise.all([1, 2, 3, 4].map(() => send("one")));
    const first = { status: 202, text: atOnce[0].text };
    for (const response of [...atOnce, await send("one")]) expect(response).toMatchObject(first);
    expect([await count(), (await listOriginals(owner)).length]).toEqual([1, 1]);

    const others = [["b.md"], ["a.md", "# Other"], ["a.md", "# Terms", { key: "terms", audience: "public" }]];
    for (const other of others) expect((await send("one", ...other)).body.error.code).toBe("conflict");
    const rivals = await Promise.all(["# X", "# Y"].map((content) => send("two", "a.md", content)));
    expect([rivals.map(({ status }) => status).sort(), await count()]).toEqual([[202, 409], 2]);
    expect((await (await uploader()).send("one")).body.id).not.toBe(atOnce[0].body.id);

    await callApi(apiKey, "DELETE /documents/{id}", { params: atOnce[0].body });
    expect(await send("one")).toMatchObject(first);
    expect(await count()).toBe(2);
  });

  test("goes on where an upload broke off", async () => {
    const { send, count, owner } = await uploader();
    const save = giveWay.throttleUpload;
    const saving = vi.spyOn(giveWay, "throttleUpload").mockImplementationOnce(save).mockRejectedValueOnce(new Error());
    expect([(await send("zip", "all.zip", ZIP)).status, await count()]).toEqual([500, 1]);
    saving.mockRestore();
    const whole = await send("zip", "all.zip", ZIP);
    expect([whole.body.documents.length, whole.body.skipped.length, await count()]).toEqual([3, 1, 3]);

    // As a process leaves it that dies between the last edition and the response.
    await inWorkspace(owner, (tx) => tx.update(uploadKeys).set({ response: null }));
    expect([(await send("zip", "all.zip", ZIP)).text, await count()]).toEqual([whole.text, 3]);
  });

  test("is not used up by a refusal, and expires after a day", async () => {
    const { send, count, owner } = await uploader();
    expect((await send("x".repeat(256))).body.error.message).toMatch(/^idempotency-key: must have 1 to 255/);
    expect((await send("one", "a.md", "# Terms", { corrects: crypto.randomUUID() })).status).toBe(400);
    const age = (hours) =>
      inWorkspace(owner, (tx) => tx.update(uploadKeys).set({ createdAt: new Date(Date.now() - hours * 3_600_000) }));
    await send("one");
    await age(23);
    await forgetUploadKeys();
    expect((await send("one", "b.md")).status).toBe(409);
    await age(25);
    expect([(await send("one", "b.md")).status, await count()]).toEqual([202, 2]);
    await age(25);
    await forgetUploadKeys();
    expect(await inWorkspace(owner, async (tx) => tx.$count(uploadKeys))).toBe(0);
  });
});

describe("MCP", () => {
  test.each(["legacy", "auto"])("the official client searches, answers and reads a clause (%s)", async (mode) => {
    const client = await connectMcp(await createApiKey(home.owner, mode, ["ask"]), { versionNegotiation: { mode } });
    expect(client.getProtocolEra()).toBe(mode === "auto" ? "modern" : "legacy");
    // Once it has the list, the client holds each result to its tool's schema.
    expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(["search", "answer", "read-clause"]);
    const call = async (name, given) => (await client.callTool({ name, arguments: given })).structuredContent;
    const ask = { question: BURST_PIPE };
    expect(await call("search", ask)).toEqual((await callApi(home.apiKey, "POST /search", { body: ask })).body);
    const { outcome, citations } = await call("answer", ask);
    expect(outcome).toBe("answered");
    const { clauseId, quote, label } = citations[0];
    expect(await call("read-clause", { clauseId })).toMatchObject({ label, text: expect.stringContaining(quote) });
  });

  test("a clause comes with its children and links, but for words that are kept out of answers", async () => {
    const { owner, apiKey, publish } = await testWorkspace();
    const text =
      "# Terms\n\n## 1. Cover\n\nWe pay, except under section 2:\n\n- theft\n- fire\n\n## 2. Exclusions\n\nWar.";
    const { id } = await publish("terms.md", text);
    const listed = (await callApi(apiKey, "GET /documents/{id}/clauses", { params: { id } })).body.clauses;
    const idOf = (words) => listed.find((clause) => clause.text.includes(words)).id;
    await inWorkspace(owner, (tx) =>
      tx
        .update(clauses)
        .set({ excluded: true })
        .where(sql`id = ${idOf("fire")}`),
    );
    const client = await connectMcp(apiKey);
    const read = (words) => client.callTool({ name: "read-clause", arguments: { clauseId: idOf(words) } });
    expect((await read("We pay")).structuredContent).toMatchObject({
      children: [{ clauseId: idOf("theft") }],
      links: [{ kind: "refers", label: "2" }],
    });
    expect((await read("theft")).structuredContent.leadIn).toContain("We pay");
    expect((await read("fire")).isError).toBe(true);
  });

  test("a clause comes with its amendment in another document, for a reader who has that", async () => {
    const { apiKey, publish } = await testWorkspace();
    const { id } = await publish("terms.md", "# Boat Policy\n\n1.1 We pay for oars.\n\n1.2 We pay for sails.");
    await publish("rider.md", "# Rider R1\n\nBoat Policy clause 1.2 is deleted.", { audience: "customer:a" });
    const clauseId = (await callApi(apiKey, "GET /documents/{id}/clauses", { params: { id } })).body.clauses.at(-1).id;
    const client = await connectMcp(apiKey);
    const linksFor = async (customerId) =>
      (await client.callTool({ name: "read-clause", arguments: { clauseId, reader: { customerId } } }))
        .structuredContent.links;
    expect(await linksFor("a")).toEqual([
      { clauseId: expect.any(String), label: "Rider R1", kind: "amends", document: "Rider R1" },
    ]);
    expect(await linksFor("b")).toEqual([]);
  });

  test("a wrong call is told why, and a key without the scope cannot connect", async () => {
    const client = await connectMcp(home.apiKey);
    const faultOf = async (name, given) => {
      const { isError, content } = await client.callTool({ name, arguments: given });
      return isError && content[0].text;
    };
    expect(await faultOf("search", { question: "x", reader: { groups: ["gold"] } })).toMatch(
      /needs a reader.customerId/,
    );
    expect(await faultOf("answer", { question: "x", asOf: "May" })).toMatch(/asOf.*YYYY-MM-DD/);
    expect(await faultOf("read-clause", { clauseId: "4.2" })).toMatch(/must be a clause's id/);
    await expect(connectMcp(await createApiKey(home.owner, "Reads", ["read"]))).rejects.toThrow(/lacks the scope/);
  });
});
