import { eq, sql } from "drizzle-orm";
import { strToU8, zipSync } from "fflate";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { request, session } from "@/app/api/chat/testing/chat-client";
import { database } from "@/db/client";
import { rateLimits } from "@/db/schema/assistant";
import { getDocument } from "@/lib/documents/document";
import { testWorkspace } from "@/lib/documents/testing/test-workspace";
import { sha256Of } from "@/lib/documents/upload/add-edition";
import { uploadForm } from "@/lib/documents/upload/upload-form";
import { readPageImage } from "@/lib/documents/viewer/read-images";
import { makePdf } from "@/lib/formats/pdf/testing/make-pdf";
import { readOriginal } from "@/lib/platform/file-store";
import { counterKey, countUse, refundUse } from "@/lib/platform/rate-limit";
import { listOriginals } from "@/lib/platform/testing/list-originals";
import { changeAssistantSettings } from "@/lib/workspaces/assistant-settings";
import { changeLogo } from "@/lib/workspaces/branding/change-branding";
import { GET as getHealth } from "./health/route";
import { callApi } from "./testing/call-api";
import { viewerReads } from "./testing/viewer-reads";

// It needs a request of Next's, which the browser tests have.
vi.mock("@/app/auth", () => import("@/app/testing/mock-auth"));

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

const accents = (count) => `a${"\u0301\u0323".repeat(count / 2)}`;

test("stacked accents are refused unsorted, and count as questions", async () => {
  const workspace = await testWorkspace();
  await changeAssistantSettings(workspace.owner, { visitorLimit: 2 });
  const chat = await session(workspace);
  const normalize = vi.spyOn(String.prototype, "normalize");
  const reasons = [];
  for (const count of [160_000, 50_000, 50_000])
    reasons.push((await (await chat.send(crypto.randomUUID(), accents(count))).json()).error.reason);
  expect(reasons).toEqual(["too_long", "too_long", "visitor_limit"]);

  const id = crypto.randomUUID();
  expect((await chat.handOff(id, { name: accents(50_000), email: accents(160_000) })).status).toBe(400);
  const upload = uploadForm(`${accents(50_000)}.md`, "# A", { title: accents(50_000) });
  expect((await callApi(workspace.apiKey, "POST /documents", { body: upload })).status).toBe(400);
  await workspace.upload(`${accents(50_000)}.md`, "# A");
  const texts = normalize.mock.contexts.map(String);
  expect(texts.filter((text) => text.length > 100_000 || /[\u0301\u0323]{31}/.test(text))).toEqual([]);
});

test("a body of very many values, levels or fields is refused by its size", async () => {
  const { apiKey } = await testWorkspace();
  const refusal = async (name, body) => (await callApi(apiKey, name, { body })).body.error.message;
  expect(await refusal("POST /search", { question: "Why?", history: Array(100_000).fill(0) })).toMatch(/20,000 values/);
  expect(await refusal("POST /search", JSON.parse(`${"[".repeat(40)}${"]".repeat(40)}`))).toMatch(/nested too deeply/);
  const form = uploadForm("a.md", "# A", { product: Array(1001).fill("a") });
  expect(await refusal("POST /documents", form)).toBe("The form has more than 1,000 fields.");
});

test("each of the viewer's routes counts a visitor, who may first scroll through 2,990 pages", async () => {
  const workspace = await testWorkspace();
  const { token } = await session(workspace);
  const { subject } = JSON.parse(Buffer.from(token.split(".")[1], "base64url"));
  const key = counterKey([workspace.owner.workspaceId, "requests for documents", "visitor", subject]);
  const ids = { clauseId: crypto.randomUUID(), readingId: crypto.randomUUID() };
  const statuses = async () => {
    const headers = Object.fromEntries(request(token).headers);
    return new Set(
      await Promise.all(Object.values(viewerReads).map(async ({ call }) => (await call(headers, ids)).status)),
    );
  };
  const spend = (points) => database().update(rateLimits).set({ points }).where(eq(rateLimits.key, key));
  await statuses();
  await spend(2 * 2990);
  expect(await statuses()).toEqual(new Set([404]));
  await spend(6000);
  expect(await statuses()).toEqual(new Set([429]));
});

test("a count and its refund do not wait for the disk, and other commits still do", async () => {
  const key = [crypto.randomUUID()];
  const run = (text) => database().execute(sql.raw(text));
  await run(`create function refuse_flush() returns trigger language plpgsql as $$ begin
    if current_setting('synchronous_commit') <> 'off' then raise 'flushed'; end if; return new; end $$`);
  onTestFinished(() => run("drop function refuse_flush cascade"));
  await run(`create trigger refuse_flush before insert or update on rate_limits for each row
    when (new.key = '${counterKey(key)}') execute function refuse_flush()`);
  expect(await countUse(key, { most: 1, seconds: 60 })).toBe(0);
  await refundUse(key);
  await expect(run(`update rate_limits set points = 5 where key = '${counterKey(key)}'`)).rejects.toMatchObject({
    cause: { message: "flushed" },
  });
});

test("a flood of health checks is answered, and most of it without the database", async () => {
  const queries = vi.spyOn(database(), "execute");
  const replies = await Promise.all(Array.from({ length: 200 }, () => getHealth()));
  expect(new Set(replies.map(({ status }) => status))).toEqual(new Set([200]));
  expect(queries.mock.calls.length).toBeLessThan(100);
});

test("a ZIP is unpacked and stored by another process, under the parser's memory cap", async () => {
  const { owner, upload } = await testWorkspace();
  const text = strToU8("# Care\n\nWipe it with a cloth.");
  const zip = zipSync({ "a.md": text, "b.txt": Buffer.alloc(99 * 2 ** 20, "word "), "c.md": text }, { level: 1 });
  vi.stubEnv("FINEPRINT_PARSE_MEGABYTES", "180");
  const { id, editionId, skipped } = await upload("pack.zip", zip);
  expect(skipped).toEqual([
    { file: "The rest of the ZIP", error: expect.stringContaining("more than 180 MB of memory") },
  ]);
  expect(await listOriginals(owner)).toEqual([editionId]);
  expect(sha256Of(await readOriginal(owner, editionId))).toBe(sha256Of(text));
  expect((await getDocument(owner, id)).editions).toMatchObject([{ sha256: sha256Of(text), size: text.length }]);
});

test("a logo that is costly to draw is given up at the cap", async () => {
  const { owner } = await testWorkspace();
  const blurred = '<rect width="5000" height="5000" filter="url(#f)"/>'.repeat(8000);
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="5000" height="5000">
    <filter id="f"><feTurbulence baseFrequency="0.9" numOctaves="9"/><feGaussianBlur stdDeviation="90"/></filter>${blurred}</svg>`;
  vi.stubEnv("FINEPRINT_PARSE_SECONDS", "1");
  await expect(changeLogo(owner, new Blob([svg]))).rejects.toThrow(/^Drawing the logo took longer than 1 seconds/);
});

test("a page is drawn under the parser's memory cap", async () => {
  const { owner, publish } = await testWorkspace();
  const { editionId } = await publish("a.pdf", await makePdf([["One page."], ["Another page."]]));
  const [{ id }] = await database().execute(sql`select id from readings where edition_id = ${editionId}`);
  expect(Buffer.from(await readPageImage(owner, id, 1)).toString("latin1", 8, 12)).toBe("WEBP");
  vi.stubEnv("FINEPRINT_PARSE_MEGABYTES", "40");
  await expect(readPageImage(owner, id, 2)).rejects.toThrow(/^Drawing the page needed more than 40 MB/);
});
