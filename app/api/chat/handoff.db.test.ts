import { eq, sql } from "drizzle-orm";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import * as oneHandoff from "@/app/api/v1/handoffs/[id]/route";
import { database } from "@/db/client";
import { feedback, handoffs } from "@/db/schema/conversations";
import { deliveries, webhooks } from "@/db/schema/deliveries";
import { messages } from "@/db/schema/messages";
import { inWorkspace } from "@/db/workspace-transaction";
import { deliverEvent } from "@/lib/conversations/deliveries/deliver-event";
import { listHandoffs } from "@/lib/conversations/handoffs/list-handoffs";
import { changeHandoff, getHandoff, sendHandoffAgain } from "@/lib/conversations/handoffs/manage-handoff";
import { ingestEdition } from "@/lib/documents/ingest/ingest-edition";
import { testWorkspace } from "@/lib/documents/testing/test-workspace";
import { deleteDocument } from "@/lib/erasure/delete-document";
import { eraseCustomer } from "@/lib/erasure/erase-customer";
import { signWebhook } from "@/lib/platform/outbound/post-webhook";
import { startMailServer, startReceiver } from "@/lib/platform/testing/help-desk";
import { changeAssistantSettings } from "@/lib/workspaces/assistant-settings";
import { saveMailServer } from "@/lib/workspaces/mail-server";
import { addWebhook, listWebhooks, testWebhook } from "@/lib/workspaces/webhooks/manage-webhooks";
import { at, request, session } from "./testing/chat-client";

const RULE = "We pay up to £400 for new locks when your keys are stolen.";
const QUESTION = "Do you pay for new locks when my keys are stolen?";
const contact = { name: "Customer A", email: "a@example.com" };

let home;
let desk;
let id;
beforeEach(async () => {
  vi.stubEnv("FINEPRINT_ALLOW_PRIVATE_ADDRESSES", "127.0.0.1");
  vi.stubEnv("FINEPRINT_PUBLIC_URL", "https://help.example.com");
  [home, desk, id] = [await testWorkspace(), await startReceiver(), crypto.randomUUID()];
});
afterEach(() => {
  desk.close();
  vi.unstubAllEnvs();
});

const rowsOf = (table) => inWorkspace(home.owner, (tx) => tx.select().from(table));
const listen = (events = ["handoff"]) => addWebhook(home.owner, { url: desk.url, events });
const jobs = () =>
  database().execute(sql`
    select data ->> 'id' as id, round(extract(epoch from start_after - created_on))::int as wait from pgboss.job
    where name like 'deliver-%' and data ->> 'workspaceId' = ${home.owner.workspaceId} order by created_on`);

/** Does the worker's part: one attempt at each delivery that has a job, with `later` as if its time had come. */
async function work({ later = false } = {}) {
  if (later) await inWorkspace(home.owner, (tx) => tx.update(deliveries).set({ nextAttemptAt: new Date(0) }));
  for (const job of await jobs()) await deliverEvent(home.worker, job.id);
}

async function handOff(details = contact, who = undefined) {
  return (await (who ?? (await session(home))).handOff(id, details)).json();
}

test("a hand-off confirms before any question, is made once, can be corrected, and can be asked for again when done", async () => {
  await listen();
  const visitor = await session(home);
  const [first, second] = await Promise.all([handOff(contact, visitor), handOff({ ...contact, phone: " " }, visitor)]);
  expect(first).toMatchObject({
    ...contact,
    state: "open",
    phone: null,
    reference: expect.stringMatching(/^\w{4}-\w{4}$/),
  });
  expect(second).toEqual(first);
  expect(await visitor.conversation(id)).toMatchObject({ messages: [], handoff: first });
  expect(await visitor.list()).toMatchObject([{ id, title: "" }]);
  expect((await (await session(home)).handOff(id, contact)).status).toBe(404);

  const corrected = await handOff({ phone: "\u202a+44 (0)20 7946‑0000\u202c" }, visitor);
  expect(corrected).toMatchObject({ id: first.id, email: null, phone: "+44 (0)20 7946‐0000" });
  await work();
  expect(desk.requests.map(({ event }) => event.type)).toEqual(["handoff.created", "handoff.updated"]);

  const done = await oneHandoff.PATCH(request(home.apiKey, { state: "done" }), at(first.id));
  expect(await done.json()).toMatchObject({ state: "done", doneAt: expect.any(String) });
  expect((await visitor.conversation(id)).handoff.state).toBe("done");
  const again = await handOff(contact, visitor);
  expect((await listHandoffs(home.owner, { state: "open" })).handoffs.map((each) => each.id)).toEqual([again.id]);
  await expect(changeHandoff(home.owner, first.id, { state: "open" })).rejects.toThrow("another hand-off");

  const other = await testWorkspace();
  expect((await listHandoffs(other.owner)).handoffs).toEqual([]);
  for (const call of Object.values(oneHandoff))
    expect((await call(request(other.apiKey, { state: "done" }), at(again.id))).status).toBe(404);
});

test("details by which nobody could be reached are refused with a reason", async () => {
  const visitor = await session(home);
  for (const [details, reason] of [
    [{ name: "Customer A", email: "" }, "contact_missing"],
    [{ email: "a@example" }, "email_invalid"],
    [{ email: "a@example.com, b@example.com" }, "email_invalid"],
    [{ email: "a@example.com\r\nBcc: b@example.com" }, "email_invalid"],
    [{ phone: "call me" }, "phone_invalid"],
    [{ phone: `01234 567890 ${"-".repeat(60)}` }, "phone_invalid"],
    [{ ...contact, message: "a".repeat(4001) }, "too_long"],
  ])
    expect((await handOff(details, visitor)).error).toMatchObject({ code: "invalid_request", reason });
  expect(await handOff({ email: "o'néill+home@bücher.example" }, visitor)).toMatchObject({ state: "open" });
});

test("a hand-off is mailed through the workspace's own server, from its own address", async () => {
  const smtp = await startMailServer();
  onTestFinished(smtp.close);
  const server = { host: "127.0.0.1", port: smtp.port, encryption: "none", userName: null };
  await saveMailServer(home.owner, { ...server, senderAddress: "help@example.com", senderName: "Help" });
  await changeAssistantSettings(home.owner, { handoffEmail: "desk@example.com" });
  await handOff();
  await work();
  expect(smtp.mails).toMatchObject([{ to: ["desk@example.com"], text: expect.stringContaining(contact.email) }]);
  expect(smtp.mails[0].headers).toContain("From: Help <help@example.com>");
  expect(await rowsOf(deliveries)).toMatchObject([{ state: "delivered" }]);
});

test("the webhook and the mail carry the transcript, and lose a document's words once it is deleted", async () => {
  const smtp = await startMailServer();
  onTestFinished(smtp.close);
  vi.stubEnv("FINEPRINT_SMTP_URL", smtp.url);
  vi.stubEnv("FINEPRINT_MAIL_FROM", "Fineprint <fineprint@example.com>");
  await changeAssistantSettings(home.owner, { handoffEmail: "desk@example.com" });
  const { secret } = await listen();
  const policy = await home.publish("locks.md", `# Locks\n\n4.2 ${RULE}`, { audience: "customer:a" });
  const customer = await session(home, "a");
  await customer.rate((await customer.say(id, QUESTION)).id, { rating: "down", reason: "incomplete" });
  const typed = {
    name: 'A "B"\r\nBcc: b@example.com',
    email: contact.email,
    message: "<b>Hi</b>\n.\nEmail: c@example.com",
  };
  const { id: handoffId, reference } = await handOff(typed, customer);
  await work();

  const [{ headers, body, event }] = desk.requests;
  expect(headers["webhook-signature"]).toBe(
    signWebhook(secret, headers["webhook-id"], headers["webhook-timestamp"], body),
  );
  const citation = { label: "4.2", quote: RULE, url: expect.stringMatching(/^https:\/\/help\./) };
  expect(event.data).toMatchObject({
    reference,
    customerId: "a",
    message: typed.message,
    transcript: [{ question: QUESTION, answer: { citations: [citation] }, feedback: { reason: "incomplete" } }],
  });
  const [mail] = smtp.mails;
  expect(mail.to).toEqual(["desk@example.com"]);
  expect(mail.headers.filter((line) => /^(bcc|content-type|reply-to|subject):/i.test(line)).sort()).toEqual([
    "Content-Type: text/plain; charset=utf-8",
    'Reply-To: "A \\"B\\" Bcc: b@example.com" <a@example.com>',
    expect.stringContaining(reference),
  ]);
  for (const words of ["> <b>Hi</b>\n> .\n> Email: c@example.com", `> ${QUESTION}`, `4.2\n> ${RULE}\nhttps://help.`])
    expect(mail.text).toContain(words);

  await sendHandoffAgain(home.owner, handoffId);
  await deleteDocument(home.owner, policy.id);
  await work();
  for (const sent of [
    desk.requests[1].body,
    smtp.mails[1].text,
    JSON.stringify(await getHandoff(home.owner, handoffId)),
  ]) {
    expect(sent).toContain("source deleted");
    expect(sent).not.toContain("£400");
  }

  await changeAssistantSettings(home.owner, { handoffEmail: "nobody@example.com" });
  await sendHandoffAgain(home.owner, handoffId);
  await work();
  expect((await getHandoff(home.owner, handoffId)).deliveries).toMatchObject([
    { state: "delivered" },
    { to: "nobody@example.com", state: "pending", error: "The mail server refused the sender or the recipient (550)." },
  ]);
  expect(desk.requests).toHaveLength(2);
  await changeAssistantSettings(home.owner, { handoffEmail: "help@example.com" });
  await work({ later: true });
  expect(smtp.mails.slice(2).map(({ to }) => to)).toEqual([["help@example.com"]]);
});

test("without a public address, a hand-off links to the host that the server listens on", async () => {
  const { id: handoffId } = await handOff();
  vi.stubEnv("FINEPRINT_PUBLIC_URL", "").stubEnv("FINEPRINT_HOST", "desk.example.com").stubEnv("PORT", "8080");
  const { url } = await getHandoff(home.owner, handoffId);
  expect(url).toBe(`http://desk.example.com:8080/admin/${home.slug}/handoffs/${handoffId}`);
});

test("a delivery is tried eight times under one id, ever more slowly, and can then be sent again", async () => {
  await listen();
  desk.reply = { status: 503 };
  const handoff = await handOff();
  const delivery = async () => (await getHandoff(home.owner, handoff.id)).deliveries[0];
  await work();
  await work();
  expect(await delivery()).toMatchObject({ state: "pending", attempts: 1, error: expect.stringMatching(/status 503/) });
  for (let round = 0; round < 8; round++) await work({ later: true });
  expect(await delivery()).toMatchObject({ state: "failed", attempts: 8, nextAttemptAt: null });
  expect((await jobs()).slice(0, 8).map(({ wait }) => Math.round(wait / 30) / 2)).toEqual([
    0, 0.5, 2, 10, 60, 180, 480, 960,
  ]);

  desk.reply = { status: 200 };
  await sendHandoffAgain(home.owner, handoff.id);
  await work();
  await work({ later: true });
  const last = await delivery();
  expect(last).toMatchObject({ state: "delivered", error: null });
  expect(desk.requests.map(({ headers }) => headers["webhook-id"])).toEqual(Array(9).fill(last.id));
});

test("a webhook's address is guarded when it is added and when it is used, and is stored encrypted", async () => {
  const { id: webhookId, secret } = await listen();
  const kept = JSON.stringify([await rowsOf(webhooks), await listWebhooks(home.owner)]);
  expect([secret.slice(6), "a-private-token"].filter((each) => kept.includes(each))).toEqual([]);
  await testWebhook(home.owner, webhookId);
  await expect(testWebhook((await testWorkspace()).owner, webhookId)).rejects.toThrow("no such webhook");
  desk.reply = { status: 307, headers: { location: "/elsewhere" } };
  await expect(testWebhook(home.owner, webhookId)).rejects.toThrow("Redirects are not followed");

  vi.stubEnv("FINEPRINT_ALLOW_PRIVATE_ADDRESSES", "");
  await expect(listen()).rejects.toThrow("private or local address");
  await handOff();
  await work();
  expect((await listWebhooks(home.owner))[0].lastDelivery.error).toMatch(/private or local address/);
  expect(desk.requests.map(({ event }) => event.type)).toEqual(["webhook.test", "webhook.test"]);
});

test("an edition is reported when it is ready or has failed, to the webhooks that want it", async () => {
  await listen(["edition"]);
  await listen(["handoff"]);
  const ready = await home.publish("locks.md", RULE, { key: "locks" });
  const broken = await home.upload("broken.pdf", "%PDF-1.7\nnothing more");
  await ingestEdition(home.worker, broken.editionId);
  await work();
  expect(desk.requests.map(({ event }) => event)).toMatchObject([
    { type: "edition.ready", data: { document: { key: "locks" }, edition: { id: ready.editionId, error: null } } },
    { type: "edition.failed", data: { edition: { id: broken.editionId, error: expect.stringMatching(/\.$/) } } },
  ]);
});

test.each([
  ["a customer", () => eraseCustomer(home.owner, "a")],
  ["a hand-off", (handoff) => oneHandoff.DELETE(request(home.apiKey), at(handoff.id))],
])("erasing %s leaves no question, rating or contact details, and nothing is sent afterwards", async (_, erase) => {
  await listen();
  const customer = await session(home, "a");
  await customer.rate((await customer.say(id, "Hello")).id, { rating: "down", comment: "Mine" });
  const handoff = await handOff(contact, customer);
  const counts = () =>
    Promise.all([messages, feedback, handoffs, deliveries].map(async (table) => (await rowsOf(table)).length));
  // The question, and the change to waiting.
  expect(await counts()).toEqual([2, 1, 1, 1]);
  await erase(handoff);
  await work();
  expect([await counts(), desk.requests]).toEqual([[0, 0, 0, 0], []]);
});

test("the list pages by cursor without a gap among hand-offs of one instant", async () => {
  const { id: first } = await handOff();
  await inWorkspace(home.owner, async (tx) => {
    const [{ id: _, ...row }] = await tx.select().from(handoffs).where(eq(handoffs.id, first));
    await tx.insert(handoffs).values(Array(60).fill({ ...row, state: "done" }));
    // Within a millisecond, which is all that a Date keeps.
    await tx.execute(sql`update handoffs set created_at = '2024-03-01 20:00:00.123456Z'`);
  });
  const page = await listHandoffs(home.owner);
  const rest = await listHandoffs(home.owner, { cursor: page.nextCursor });
  expect([new Set([...page.handoffs, ...rest.handoffs].map((each) => each.id)).size, rest.nextCursor]).toEqual([
    61,
    null,
  ]);
});

test("asking for a person again sends what was asked since, once", async () => {
  await listen();
  const visitor = await session(home);
  await handOff(contact, visitor);
  await work();
  await visitor.say(id, "Hello");
  for (const _ of [1, 2]) await handOff(contact, visitor);
  await work();
  expect(desk.requests.map(({ event }) => [event.type, event.data.transcript.length])).toEqual([
    ["handoff.created", 0],
    ["handoff.updated", 1],
  ]);
});

test("erasing a visitor's hand-off erases their other conversations, and nobody else's", async () => {
  const [visitor, other] = [await session(home), await session(home)];
  for (const each of [visitor, other]) await each.say(crypto.randomUUID(), "Hello");
  await oneHandoff.DELETE(request(home.apiKey), at((await handOff(contact, visitor)).id));
  expect([(await visitor.list()).length, (await other.list()).length]).toEqual([0, 1]);
});
