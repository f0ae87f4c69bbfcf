import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { saveLimits, saveNotice, saveTopic } from "@/app/admin/[slug]/assistant/actions";
import { putHolding, saveCustomer } from "@/app/admin/[slug]/customers/actions";
import { saveDetails } from "@/app/admin/[slug]/documents/actions";
import { connect } from "@/app/admin/[slug]/model/actions";
import { submitQuestion } from "@/app/admin/[slug]/quality/actions";
import { saveSettings } from "@/app/admin/[slug]/settings/actions";
import { currentUserId } from "@/app/auth";
import { addMember } from "@/lib/access/testing/add-member";
import { connectModel, disconnectModel } from "@/lib/answers/models/connection/manage-connection";
import { readConnection } from "@/lib/answers/models/connection/read-own-model";
import { reportTrials } from "@/lib/answers/models/connection/report-trials";
import { getDocument } from "@/lib/documents/document";
import { changeDocument } from "@/lib/documents/library/change-document";
import { listClauses } from "@/lib/documents/library/list-clauses";
import { type TestWorkspace, testWorkspace } from "@/lib/documents/testing/test-workspace";
import { reportQuestion } from "@/lib/evaluation/runs/report-quality";
import { questionVersion, saveQuestion } from "@/lib/evaluation/saved/manage-questions";
import { loopbackServer } from "@/lib/models/testing/loopback-server";
import { entryVersion } from "@/lib/workspaces/assistant-entries";
import { assistantVersion, changeAssistantSettings, readAssistantSettings } from "@/lib/workspaces/assistant-settings";
import { getCustomer, putCustomer } from "@/lib/workspaces/customers";
import { describeCustomer } from "@/lib/workspaces/describe-customer";
import { changeSettings, readSettings, settingsVersion } from "@/lib/workspaces/settings";

// Both need a request of Next's, which the browser tests have.
vi.mock("@/app/auth", () => import("@/app/testing/mock-auth"));
vi.mock("next/cache", () => ({ refresh: vi.fn() }));

let w: TestWorkspace;
beforeEach(async () => {
  w = await testWorkspace();
  vi.mocked(currentUserId).mockResolvedValue((await addMember(w, "owner")).userId);
});
afterEach(() => void vi.unstubAllEnvs());

function formOf(fields) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.set(name, value);
  return form;
}

/** Saves a form that is out of date, expects its conflict, and then saves knowingly. */
async function saveTwice(action, ifVersion, fields, changed) {
  const refusal = await action(formOf({ ...fields, ifVersion }));
  expect(refusal).toMatchObject({ ok: false, code: "conflict", stale: { changed } });
  return action(formOf({ ...fields, ifVersion: refusal.stale.mergeVersion }));
}

test("Details do not make a Staff document Public again, nor save without a version", async () => {
  const { id } = await w.upload("terms.md", "# Terms");
  const { version } = await getDocument(w.owner, id);
  await changeDocument(w.owner, id, { audience: ["staff"] });
  const [action, fields] = [saveDetails.bind(null, w.slug, id), { title: "Mine", audience: "public" }];
  expect(await action(formOf(fields))).toMatchObject({ error: expect.stringMatching(/^This page is out of date/) });
  await saveTwice(action, version, fields, [{ field: "audience", now: ["staff"], edited: false }]);
  expect(await getDocument(w.owner, id)).toMatchObject({ title: "Mine", audience: ["staff"] });
});

test("Settings and limits keep a newer value that was not edited", async () => {
  const version = settingsVersion(await readSettings(w.owner));
  await changeSettings(w.owner, { synonyms: [["excess", "deductible"]] });
  await saveTwice(saveSettings.bind(null, w.slug), version, { name: "Mine", timeZone: "UTC" }, [{ field: "synonyms" }]);
  expect(await readSettings(w.owner)).toMatchObject({ name: "Mine", synonyms: [["excess", "deductible"]] });

  const opened = await readAssistantSettings(w.owner);
  await changeAssistantSettings(w.owner, { dailyTokens: 5 });
  const fields = { ...opened, visitorLimit: 7 };
  await saveTwice(saveLimits.bind(null, w.slug), assistantVersion(opened), fields, [{ field: "dailyTokens" }]);
  expect(await readAssistantSettings(w.owner)).toMatchObject({ visitorLimit: 7, dailyTokens: 5 });
});

test("a topic keeps its newer message, and a reworded notice is not doubled unasked", async () => {
  const notice = { product: "Kettle", text: "Recalled." };
  const [topic] = (await changeAssistantSettings(w.owner, { topics: [{ topic: "Gas" }], notices: [notice] })).topics;
  const reworded = { ...notice, text: "Safe." };
  await changeAssistantSettings(w.owner, { topics: [{ topic: "Gas", message: "Call 999." }], notices: [reworded] });
  const fields = { topic: "Gas", examples: "It smells" };
  await saveTwice(saveTopic.bind(null, w.slug, topic), entryVersion(topic), fields, [{ field: "message" }]);
  const mine = { ...notice, text: "Unplug it." };
  const changed = [{ field: "list", now: ["Kettle: Safe."] }];
  await saveTwice(saveNotice.bind(null, w.slug, notice), entryVersion(notice), mine, changed);
  expect(await saveNotice(w.slug, notice, formOf({ ...mine, ifVersion: entryVersion(notice) }))).toMatchObject({
    ok: true,
  });
  expect(await readAssistantSettings(w.owner)).toMatchObject({
    topics: [{ examples: ["It smells"], message: "Call 999." }],
    notices: [reworded, mine],
  });
});

test("a customer stays out of a group, and a holding stays ended, that the API changed meanwhile", async () => {
  const holding = { documentKey: "home", from: "2025-01-01" };
  await putCustomer(w.owner, "a", { groups: ["gold"], holdings: [holding] });
  const { version, holdings } = await describeCustomer(w.owner, "a");
  await putCustomer(w.owner, "a", { holdings: [{ ...holding, to: "2025-06-30" }] });
  const fields = { name: "Customer A", groups: "gold" };
  await saveTwice(saveCustomer.bind(null, w.slug, "a"), version, fields, [{ field: "groups", now: [] }]);
  const begin = (startsOn) =>
    saveTwice(
      putHolding.bind(null, w.slug, "a", holdings[0].id),
      holdings[0].version,
      { documentKey: "home", startsOn },
      [{ field: "endsOn", now: "2025-06-30" }],
    );
  expect(await begin("2025-07-01")).toMatchObject({ error: "The last day must not be before the first day." });
  await begin("2025-02-01");
  expect(await getCustomer(w.owner, "a")).toMatchObject({
    name: "Customer A",
    groups: [],
    holdings: [{ from: "2025-02-01", to: "2025-06-30" }],
  });
});

test("a model keeps its newer address, to which a key that was typed for the older is never sent", async () => {
  vi.stubEnv("FINEPRINT_ALLOW_PRIVATE_ADDRESSES", "127.0.0.1");
  const [older, newer] = [await loopbackServer(() => ({})), await loopbackServer(() => ({}))];
  const opened = { provider: "compatible", model: "one", url: older.url };
  await connectModel(w.owner, opened);
  const { version } = await reportTrials(w.owner);
  await connectModel(w.owner, { ...opened, url: newer.url, key: "their-key" });
  const { sealedKey } = await readConnection(w.owner);
  const action = connect.bind(null, w.slug);
  const changed = [{ field: "server" }, { field: "key", now: "Another key" }];
  expect((await saveTwice(action, version, { ...opened, key: "my-key" }, changed)).error).toMatch(/is not sent to/);
  await saveTwice(action, version, { ...opened, model: "two" }, changed);
  expect(await readConnection(w.owner)).toMatchObject({ model: "two", url: newer.url, sealedKey });

  await disconnectModel(w.owner);
  expect((await action(formOf({ ...opened, ifVersion: version }))).error).toMatch(/has been disconnected/);
  const ifVersion = (await reportTrials(w.owner)).version;
  const tries = await Promise.all([..."abc"].map((model) => action(formOf({ ...opened, model, ifVersion }))));
  expect(tries.filter(({ ok }) => ok)).toHaveLength(1);
});

test("a test question keeps the right clause that was chosen meanwhile", async () => {
  const { id: documentId } = await w.publish("terms.md", "# Terms\n\n1.1 We pay for oars.");
  const clauseId = (await listClauses(w.owner, documentId)).clauses.at(-1).id;
  const id = await saveQuestion(w.owner, { question: "Oars?", silent: true });
  const read = async () => (await reportQuestion(w.owner, id)).question;
  const version = questionVersion(await read());
  await saveQuestion(w.owner, { question: "Oars?", right: [{ clauseId, start: 0, end: 6 }] }, id);
  const fields = { question: "Are oars covered?", as: "visitor", expected: "silent" };
  const changed = [{ field: "answer", now: ["1.1, Terms"], edited: false }];
  await expect(saveTwice(submitQuestion.bind(null, w.slug, id), version, fields, changed)).rejects.toMatchObject({
    digest: expect.stringContaining("/quality;"),
  });
  expect(await read()).toMatchObject({ question: "Are oars covered?", silent: false, right: [{ clauseId }] });
});
