import { eq, sql } from "drizzle-orm";
import { describe, expect, test } from "vitest";
import { generateBy, request, session } from "@/app/api/chat/testing/chat-client";
import { POST as postAnswer } from "@/app/api/v1/answers/route";
import { database } from "@/db/client";
import { conversations } from "@/db/schema/answers";
import { editions } from "@/db/schema/documents";
import { savedQuestions } from "@/db/schema/quality";
import { inWorkspace } from "@/db/workspace-transaction";
import { memberForKey } from "@/lib/access/keys/api-keys";
import { memberForUser } from "@/lib/access/members/memberships";
import { readerFor } from "@/lib/access/readers/reader";
import { startChatSession } from "@/lib/access/sessions/chat-session";
import { addMember } from "@/lib/access/testing/add-member";
import { registerWorkspace } from "@/lib/access/workspaces/register-workspace";
import { answerQuestion } from "@/lib/answers/answer-question";
import { checkSchema } from "@/lib/answers/checks/verify-claim";
import { ask } from "@/lib/answers/testing/ask";
import { changeHandoff } from "@/lib/conversations/handoffs/manage-handoff";
import { openConversation } from "@/lib/conversations/open-conversation";
import { getDocument } from "@/lib/documents/document";
import { discardEdition } from "@/lib/documents/editions/discard-edition";
import { mergeDocuments } from "@/lib/documents/findings/merge-documents";
import { ingestEdition } from "@/lib/documents/ingest/ingest-edition";
import { testWorkspace } from "@/lib/documents/testing/test-workspace";
import { uploadForm } from "@/lib/documents/upload/upload-form";
import { uploadOnce } from "@/lib/documents/upload/upload-once";
import { listAnswers } from "@/lib/insights/answers/list-answers";
import { groupGaps } from "@/lib/insights/gaps/group-gaps";
import { removeOriginal, saveOriginal } from "@/lib/platform/file-store";
import { listOriginals } from "@/lib/platform/testing/list-originals";
import { sha256, unzipChecked } from "@/lib/platform/testing/unzip";
import { putCustomer } from "@/lib/workspaces/customers";
import { findHold, liftHold, listHolds, placeHold } from "@/lib/workspaces/legal-holds/manage-holds";
import { customerTraces } from "./customer-data";
import { deleteDocument } from "./delete-document";
import { deleteWorkspace, isSampleDeleted, purgeWorkspace } from "./delete-workspace";
import { eraseHandoff } from "./erase-conversation";
import { eraseCustomer } from "./erase-customer";
import { exportCustomer } from "./exports/export-customer";
import { exportForStaff, readOtherRows } from "./exports/export-for-staff";
import { exportHold } from "./exports/export-hold";
import { purgeDocument } from "./purge-document";
import { applyRetention } from "./retention/apply-retention";
import { changeRetention, previewRetention, readRetention } from "./retention/manage-retention";
import { tablesHolding } from "./testing/tables-holding";

const POLICY = "# Policy\n\n4.1 We pay for a burst pipe.\n\n4.2 We do not pay for a stolen bicycle.";
const QUESTION = "Do you pay for a burst pipe?";
const NO_MODELS = { generator: null, judge: null };

const run = ({ owner }, statement) => inWorkspace(owner, (tx) => tx.execute(sql.raw(statement)));
const newMarker = () => `zq${crypto.randomUUID().replace(/[^a-f]/g, "")}xj`;

/** A customer's conversation with a cited answer, a rating and a hand-off. */
async function converse(workspace, customerId, words = "Please call.") {
  const [chat, id] = [await session(workspace, customerId), crypto.randomUUID()];
  const answer = await chat.say(id, QUESTION);
  await chat.rate(answer.id, { rating: "down", comment: words });
  const handoff = await (await chat.handOff(id, { email: "a@example.com", message: words })).json();
  return { chat, id, answerId: answer.id, handoffId: handoff.id };
}

async function disputed() {
  const workspace = await testWorkspace();
  const document = await workspace.publish("policy.md", POLICY);
  return { workspace, ...workspace, document, ...(await converse(workspace, "a")) };
}

test("a customer who has a document's id neither gets nor erases the document's audit entries", async () => {
  const workspace = await testWorkspace();
  const { id } = await workspace.upload("policy.md", POLICY);
  await putCustomer(workspace.owner, id, {});
  const others = await inWorkspace(workspace.owner, (tx) => readOtherRows(tx, id, customerTraces(id)));
  expect(others.get("audit_entries")).toMatchObject([{ area: "customers" }]);
  await eraseCustomer(workspace.owner, id);
  expect(await run(workspace, `select action from audit_entries where subject_id = '${id}'`)).toEqual([
    { action: "Uploaded a document" },
  ]);
});

describe("a hold", () => {
  test("refuses every deletion by its name, follows a merge and later answers, and ends when it is lifted", async () => {
    const { workspace, owner, slug, document, id, handoffId, chat, publish } = await disputed();
    const { reference } = await placeHold(owner, id, { reason: "Complaint 12" });
    await expect(placeHold(owner, id, { reason: "Again" })).rejects.toMatchObject({ code: "conflict" });
    const stranger = (await testWorkspace()).owner;
    await expect(placeHold(stranger, id, { reason: "Theirs" })).rejects.toMatchObject({ code: "not_found" });
    expect([await findHold(stranger, id), (await listHolds(stranger)).holds]).toEqual([null, []]);
    const later = await publish("boats.md", "# Boats\n\n1.1 A canoe is covered on rivers and lakes.");
    await chat.say(id, "Is my canoe covered on rivers?");
    const kept = await workspace.upload("wording.md", "Other words.");
    await mergeDocuments(owner, document.id, { into: kept.id });
    await run(workspace, `update editions set publication = 'draft' where id = '${later.editionId}'`);

    for (const deletion of [
      () => deleteDocument(owner, kept.id),
      () => deleteDocument(owner, later.id),
      () => discardEdition(owner, later.id, later.editionId),
      () => eraseCustomer(owner, "a"),
      () => eraseHandoff(owner, handoffId),
      () => deleteWorkspace(owner, slug),
    ])
      await expect(deletion(), String(deletion)).rejects.toThrow(`under hold ${reference} (“Complaint 12”)`);
    await expect(inWorkspace(owner, (tx) => tx.delete(conversations))).rejects.toThrow();
    await deleteDocument(owner, (await workspace.upload("other.md", "Not cited.")).id);

    await liftHold(owner, id);
    await deleteDocument(owner, kept.id);
    await eraseCustomer(owner, "a");
    expect(await run(workspace, "select action from audit_entries where area = 'privacy' order by created_at")).toEqual(
      ["Placed a hold", "Lifted a hold", "Erased a customer"].map((action) => ({ action })),
    );
  });

  test("keeps an API answer from erasure and retention, lists it and exports it", async () => {
    const workspace = await testWorkspace();
    const { owner, worker, slug } = workspace;
    const document = await workspace.publish("policy.md", POLICY);
    const reader = await workspace.reader({ reader: { customerId: "a" } });
    const { id } = await answerQuestion(reader, { question: QUESTION }, NO_MODELS);
    await answerQuestion(reader, { question: QUESTION }, NO_MODELS);
    const { reference } = await placeHold(owner, id, { reason: "Complaint 12" });
    for (const deletion of [
      () => deleteDocument(owner, document.id),
      () => eraseCustomer(owner, "a"),
      () => deleteWorkspace(owner, slug),
    ])
      await expect(deletion(), String(deletion)).rejects.toThrow(`under hold ${reference}`);
    expect((await listAnswers(owner, { held: "true" })).answers).toMatchObject([{ id }]);
    expect((await listAnswers(owner, { held: "false" })).answers).toHaveLength(1);
    const files = await unzipChecked((await exportHold(owner, id)).zip);
    expect(files["transcript.txt"]).toMatch(/Do you pay for a burst pipe\?[\s\S]*Cited: Policy, edition 1, 4\.1/);
    expect(files[`files/${document.editionId}/policy.md`]).toBe(POLICY);

    await run(workspace, "update answers set created_at = now() - interval '40 days'");
    expect(await previewRetention(owner, 30)).toMatchObject({ removes: { answers: 1 }, keeps: { held: 1 } });
    await changeRetention(owner, { days: 30 });
    await applyRetention(worker);
    expect(await run(workspace, "select id from answers")).toEqual([{ id }]);
    await liftHold(owner, id);
    await applyRetention(worker);
    expect(await run(workspace, "select id from answers")).toEqual([]);
  });

  // The embedded database has one session, and so no races.
  test.runIf(process.env.DATABASE_URL)("is not confirmed while a deletion that missed it is under way", async () => {
    const { owner, document, id } = await disputed();
    const waiting = async () =>
      (
        await database().execute(sql`
      select 1 from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'`)
      ).length;
    const started = await inWorkspace(owner, async (tx) => {
      // The deletion passes its check, and then waits for this row.
      await tx.select().from(editions).where(eq(editions.id, document.editionId)).for("update");
      const deleting = deleteDocument(owner, document.id);
      await expect.poll(waiting, { timeout: 20_000 }).toBeGreaterThan(0);
      const placing = placeHold(owner, id, { reason: "Too late" }).then(() =>
        getDocument(owner, document.id).catch((error) => error.code),
      );
      await expect.poll(waiting, { timeout: 20_000 }).toBeGreaterThan(1);
      return [deleting, placing];
    });
    expect(await Promise.all(started)).toEqual([undefined, "not_found"]);
  });

  test("is exported with its transcript, records and originals, and says when a file is not as uploaded", async () => {
    const { owner, document, id, answerId } = await disputed();
    await expect(exportHold(owner, id)).rejects.toThrow(/under no hold/);
    await placeHold(owner, id, { reason: "Complaint 12" });
    const exported = async () => unzipChecked((await exportHold(owner, id)).zip);
    const files = await exported();
    const file = `files/${document.editionId}/policy.md`;
    expect(files[file]).toBe(POLICY);
    expect(JSON.parse(files["editions.json"])).toMatchObject([{ file, sha256: sha256(POLICY), state: "as uploaded" }]);
    expect(JSON.parse(files[`records/${answerId}.json`]).record.reader.customerId).toBe("a");
    expect(files["transcript.txt"]).toMatch(
      / {4}Do you pay for a burst pipe\?[\s\S]*Cited: Policy, edition 1, 4\.1[\s\S]*a@example\.com/,
    );
    await saveOriginal(owner, document.editionId, Buffer.from("Other bytes"));
    expect((await exported())["editions.json"]).toContain("changed since upload");
    await removeOriginal(owner, document.editionId);
    expect(JSON.parse((await exported())["editions.json"])).toMatchObject([{ file: null, state: "missing" }]);
  });
});

test("retention is off at first, says what would go, and then removes just that", async () => {
  const { workspace, owner, worker, id: held } = await disputed();
  const [old, inUse] = [await converse(workspace, "b"), await converse(workspace, "c")];
  const [waiting, justDone] = [await converse(workspace, "d"), await converse(workspace, "e")];
  for (const { handoffId } of [old, inUse]) await changeHandoff(owner, handoffId, { state: "done" });
  await run(workspace, "update handoffs set done_at = done_at - interval '31 days'");
  await changeHandoff(owner, justDone.handoffId, { state: "done" });
  await inWorkspace(owner, (tx) =>
    tx.insert(savedQuestions).values([old, waiting].map(({ answerId }) => ({ question: QUESTION, answerId }))),
  );
  await placeHold(owner, held, { reason: "Complaint 12" });
  await ask(workspace, "Hello");
  await run(workspace, "insert into conversations (subject) select 'visitor:' || n from generate_series(1, 120) n");
  const other = await testWorkspace();
  await run(other, "insert into conversations (subject, created_at) values ('visitor:1', '2020-01-01')");
  for (const table of ["conversations", "messages", "answers", "handoffs"])
    await run(workspace, `update ${table} set created_at = now() - interval '31 days'`);
  await inUse.chat.say(inUse.id, "Thanks");
  const fresh = await ask(workspace, "Hello");
  await applyRetention(worker);

  expect(await previewRetention(owner, 32)).toMatchObject({ removes: { conversations: 0, answers: 0 } });
  expect(await previewRetention(owner, 30)).toEqual({
    days: 30,
    removes: {
      conversations: 121,
      answers: 1,
      memberMessages: 0,
      attachments: 0,
      ratings: 1,
      doneHandoffs: 1,
      savedQuestions: 1,
      gapQuestions: 1,
    },
    keeps: { held: 1, waiting: 1 },
  });
  for (const days of [0, 1.5, "30", Number.NaN])
    await expect(changeRetention(owner, { days })).rejects.toThrow(/^days: /);
  await changeRetention(owner, { days: 30 });
  await Promise.all([applyRetention(worker), applyRetention(worker), applyRetention(other.worker)]);
  expect((await run(workspace, "select id from conversations")).map(({ id }) => id).sort()).toEqual(
    [held, inUse.id, waiting.id, justDone.id].sort(),
  );
  expect(await run(workspace, "select id from answers where conversation_id is null")).toEqual([{ id: fresh.id }]);
  expect(await run(workspace, "select answer_id from saved_questions")).toEqual([{ answer_id: waiting.answerId }]);
  expect(await run(other, "select id from conversations")).toHaveLength(1);
  for (const id of [old.id, old.answerId]) expect(await tablesHolding(id)).toEqual([]);
});

test("a retention form that was opened earlier cannot undo a newer period", async () => {
  const { owner } = await testWorkspace();
  await changeRetention(owner, { days: 30 });
  const { version } = await readRetention(owner);
  await changeRetention(owner, { days: null, ifVersion: version });
  await expect(changeRetention(owner, { days: 31, ifVersion: version })).rejects.toThrow("days is now null");
  expect((await readRetention(owner)).days).toBeNull();
});

test("the export for staff has all that is held on a customer and nobody else's, and erasure leaves none of it in any table", async () => {
  const [marker, workspace] = [newMarker(), await testWorkspace()];
  const { owner, worker, publish } = workspace;
  const id = `${marker}+1@example.com`;
  await publish("policy.md", POLICY, { key: "home" });
  await putCustomer(owner, id, { name: `Customer ${marker}`, holdings: [{ documentKey: "home", from: "2024-01-01" }] });
  const form = uploadForm(`${marker}.md`, `# Schedule of ${marker}\n\n1.1 The excess of ${marker} is £100.`, {
    audience: `customer:${id}`,
  });
  const own = await uploadOnce(owner, form, "first");
  await ingestEdition(worker, own.editionId);
  await workspace.upload("joint.md", "Joint.", { audience: [`customer:${id}`, "customer:b"] });
  await workspace.upload("theirs.md", "Only for B.", { audience: "customer:b" });
  await converse(workspace, "b", "Words of B");
  const { chat, id: conversationId, answerId } = await converse(workspace, id, `I am ${marker}`);
  const disliked = await chat.say(conversationId, `Do you pay ${marker} for a stolen bicycle?`);
  await chat.rate(disliked.id, { rating: "down" });
  const byApi = await ask(workspace, "What is my excess?", { reader: { customerId: id } });
  const asStaff = await readerFor((await addMember(workspace, "agent")).member, { reader: { customerId: id } });
  const staffs = crypto.randomUUID();
  await openConversation(asStaff, staffs);
  await answerQuestion(
    asStaff,
    { question: `What is the excess of ${marker}?` },
    { ...NO_MODELS, conversationId: staffs },
  );
  await inWorkspace(owner, (tx) =>
    tx.insert(savedQuestions).values([
      { question: `Typed about ${marker}`, customerId: id },
      { question: `Taken from ${marker}`, answerId },
    ]),
  );
  await groupGaps(worker);

  const files = await unzipChecked((await exportForStaff(owner, id)).zip);
  expect(JSON.parse(files["customer.json"])).toMatchObject({ id, holdings: [{ documentKey: "home" }] });
  expect(files[`conversations/${conversationId}/transcript.txt`]).toContain(`I am ${marker}`);
  expect(files[`conversations/${staffs}/transcript.txt`]).toContain("£100");
  expect(files[`api/records/${byApi.id}.json`]).toContain("What is my excess?");
  expect(files[`files/${own.editionId}/${marker}.md`]).toContain("£100");
  expect(JSON.parse(files["other/saved_questions.json"])).toHaveLength(2);
  expect(Object.values(files).join()).not.toMatch(/Words of B|Only for B|customer:b/);
  const stranger = (await testWorkspace()).owner;
  await expect(exportCustomer(stranger, id)).rejects.toMatchObject({ code: "not_found" });

  expect(await tablesHolding(marker)).toEqual(
    expect.arrayContaining([
      "answers",
      "audit_entries",
      "feedback",
      "gap_questions",
      "handoffs",
      "postings",
      "saved_questions",
      "messages",
    ]),
  );
  await eraseCustomer(owner, id);
  await purgeDocument(worker, own.id);
  expect(await tablesHolding(marker)).toEqual([]);
  expect(await listOriginals(owner)).not.toContain(own.editionId);
  expect(await run(workspace, "select subject from conversations")).toEqual([{ subject: "customer:b" }]);
});

test("a deleted document's words are left in no table", async () => {
  const [marker, workspace] = [newMarker(), await testWorkspace()];
  const text = `# Policy\n\n## Water ${marker}\n\n4.1 We pay for a burst pipe, says ${marker}.`;
  const { id } = await workspace.publish("policy.md", text);
  await converse(workspace, "a");
  await groupGaps(workspace.worker);
  expect(await tablesHolding(marker)).toEqual(expect.arrayContaining(["answers", "clauses", "passages", "postings"]));
  await deleteDocument(workspace.owner, id);
  await purgeDocument(workspace.worker, id);
  expect(await tablesHolding(marker)).toEqual([]);
});

test("a deleted workspace is dead at once, and its purge leaves only the note that it was", async () => {
  const { workspace, owner, worker, slug, apiKey, chat, id } = await disputed();
  const { userId } = await addMember(workspace, "owner");
  const other = await testWorkspace();
  const theirs = await other.upload("policy.md", POLICY);
  await purgeWorkspace(other.worker);
  await expect(deleteWorkspace(owner, other.slug)).rejects.toThrow(`Type “${slug}” to confirm`);
  expect(await tablesHolding(owner.workspaceId)).toEqual(
    expect.arrayContaining(["api_keys", "rate_limits", "vectors"]),
  );

  await run(workspace, "update workspaces set sample = true");
  await deleteWorkspace(owner, ` ${slug} `);
  expect(await isSampleDeleted()).toBe(true);
  await expect(memberForKey(apiKey)).rejects.toMatchObject({ code: "unauthorized" });
  await expect(memberForUser(userId, slug)).rejects.toMatchObject({ code: "not_found" });
  expect((await registerWorkspace({ name: slug })).slug).not.toBe(slug);
  await expect(startChatSession(slug)).rejects.toMatchObject({ code: "not_found" });
  expect((await chat.read(id)).status).toBe(404);
  await expect(placeHold(owner, id, { reason: "Too late" })).rejects.toMatchObject({ code: "not_found" });
  await Promise.all([purgeWorkspace(worker), purgeWorkspace(worker)]);
  expect(await tablesHolding(owner.workspaceId)).toEqual(["deleted_workspaces", "pgboss.job"]);
  const jobs = sql`select name from pgboss.job where data ->> 'workspaceId' = ${owner.workspaceId}`;
  expect(await database().execute(jobs)).toEqual([{ name: "purge-workspace" }]);
  expect(await listOriginals(owner)).toEqual([]);
  expect((await getDocument(other.owner, theirs.id)).editions).toHaveLength(1);
  expect(await listOriginals(other.owner)).toEqual([theirs.editionId]);
});

test("a card number reaches no table and no model, by chat or by API", async () => {
  const [card, masked] = ["5105 1051 0510 5100", "•••• •••• •••• 5100"];
  const workspace = await testWorkspace();
  await workspace.publish("policy.md", POLICY);
  const generator = await generateBy(() => "We pay for a burst pipe. [1]");
  const { chat, id } = await converse(workspace, "a", `Refund ${card}`);
  const question = `${QUESTION} My card is ${card}.`;
  await chat.say(id, question);
  const history = [
    { role: "user", content: card },
    { role: "assistant", content: "Thank you." },
  ];
  expect(
    (await postAnswer(request(workspace.apiKey, { question, history }), { params: Promise.resolve({}) })).status,
  ).toBe(200);

  expect(await tablesHolding("1051 0510")).toEqual([]);
  expect(await tablesHolding(masked)).toEqual(expect.arrayContaining(["answers", "feedback", "handoffs", "messages"]));
  expect(JSON.stringify(generator.requests)).toContain(masked);
  expect(JSON.stringify(generator.requests)).not.toContain("1051 0510");
  expect(checkSchema.parse({ claim: card, passage: card, question: card })).toEqual({
    claim: masked,
    passage: masked,
    question: masked,
  });
});

test("an agent can export neither a hold nor a customer", async () => {
  const { member } = await addMember(await testWorkspace(), "agent");
  for (const exporting of [exportHold, exportCustomer, exportForStaff])
    await expect(exporting(member, crypto.randomUUID())).rejects.toMatchObject({ code: "forbidden" });
});
