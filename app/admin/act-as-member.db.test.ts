import { strToU8, zipSync } from "fflate";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { currentUserId } from "@/app/auth";
import { addMember } from "@/lib/access/testing/add-member";
import { getDocument } from "@/lib/documents/get-document";
import { type TestWorkspace, testWorkspace } from "@/lib/documents/testing/test-workspace";
import { uploadForm } from "@/lib/documents/upload-form";
import * as curatedActions from "./[slug]/curated/actions";
import * as customerActions from "./[slug]/customers/actions";
import * as documentActions from "./[slug]/documents/actions";
import * as bulkActions from "./[slug]/documents/bulk-actions";
import * as gapActions from "./[slug]/gaps/actions";
import * as importActions from "./[slug]/imports/actions";
import * as privacyActions from "./[slug]/privacy/actions";
import * as qualityActions from "./[slug]/quality/actions";
import * as settingsActions from "./[slug]/settings/actions";
import * as statusActions from "./[slug]/status/actions";
import * as teamActions from "./[slug]/team/actions";

// Both need a request of Next's, which the browser tests have.
vi.mock("@/app/auth", () => ({ currentUserId: vi.fn() }));
vi.mock("next/cache", () => ({ refresh: vi.fn() }));

const actions = {
  ...documentActions,
  ...bulkActions,
  ...customerActions,
  ...importActions,
  ...qualityActions,
  ...curatedActions,
  ...gapActions,
  ...settingsActions,
  ...statusActions,
  ...teamActions,
  ...privacyActions,
};
const OWNERS_ONLY = [
  "createKey",
  "revokeKey",
  "revealSecret",
  "invite",
  "revokeInvite",
  "saveRole",
  "removeFromTeam",
  "releaseConversation",
  "reviewRetention",
  "saveRetention",
  "removeWorkspace",
];

let workspace: TestWorkspace;
let added: { id: string; editionId: string };
const callers: Record<string, string | undefined> = { nobody: undefined };

const form = (fields = {}) => uploadForm("terms.md", "# Terms", { audience: "public", title: "Changed", ...fields });

/** What each takes after the slug. An action that is missing here fails the tests. */
const argumentsOf = ({ id, editionId }: typeof added) => ({
  uploadFile: [form()],
  uploadEdition: [id, form()],
  readEditionAgain: [id, editionId],
  discardFailedEdition: [id, editionId],
  saveDetails: [id, form()],
  setRetired: [id, true],
  removeDocument: [id],
  bulkAudience: [{ selection: { ids: [id] } }, { mode: "replace", audience: ["staff"] }],
  bulkRetire: [{ selection: { ids: [id] } }, true],
  bulkDelete: [{ selection: { ids: [id] } }],
  createCustomer: [form({ customerId: "a" })],
  saveCustomer: ["a", form()],
  putHolding: ["a", null, form()],
  dropHolding: ["a", id],
  importCustomerFile: [form()],
  importDocumentFile: [form()],
  publish: [id, editionId, form()],
  rollBack: [id, editionId],
  discardDraft: [id, editionId],
  foresee: [id, editionId],
  tryQuestions: [id, editionId],
  stopTryingQuestions: [id, editionId],
  writeCurated: [{}, form()],
  saveCurated: [id, {}, form()],
  confirmStillRight: [id],
  removeCurated: [id],
  searchClauses: ["terms"],
  setGapDismissed: [id, true],
  saveSettings: [form()],
  saveStrictness: [form()],
  chooseEmbedder: [form()],
  createKey: [form()],
  revokeKey: [id],
  revealSecret: [],
  submitQuestion: [null, form({ question: "Why?", expected: "silent" })],
  removeQuestion: [id],
  findClauses: [form({ words: "terms" })],
  importQuestionFile: [form()],
  runQuestions: [],
  stopRun: [id],
  runGeneratorTest: [],
  runMailTest: [],
  invite: [form({ email: "new@example.com", role: "owner" })],
  revokeInvite: [id],
  saveRole: [callers.agent, form({ role: "owner" })],
  removeFromTeam: [callers.owner],
  holdConversation: [id, form({ reason: "Complaint" })],
  releaseConversation: [id],
  reviewRetention: [30],
  saveRetention: [30],
  lookUpCustomer: [form({ id: "a" })],
  eraseById: ["a"],
  eraseAndLeave: ["a"],
  removeWorkspace: [form({ confirmation: workspace.slug })],
});

function call(caller: string, name: string, given = argumentsOf(added)[name]) {
  vi.mocked(currentUserId).mockResolvedValue(callers[caller]);
  return actions[name](workspace.slug, ...given);
}

beforeAll(async () => {
  workspace = await testWorkspace();
  added = await workspace.upload("terms.md", "# Terms");
  callers.owner = (await addMember(workspace, "owner")).userId;
  callers.agent = (await addMember(workspace, "agent")).userId;
  callers.editor = (await addMember(workspace, "editor")).userId;
  callers.outsider = (await addMember(await testWorkspace(), "owner")).userId;
});

describe.each([
  ["nobody", "unauthorized"],
  ["outsider", "not_found"],
  ["agent", "forbidden"],
])("%s", (caller, code) => {
  test.each(Object.keys(actions))(`is refused %s as ${code}`, async (name) => {
    const before = await getDocument(workspace.owner, added.id);
    expect(await call(caller, name)).toEqual({ ok: false, code, error: expect.stringMatching(/\.$/) });
    expect(await getDocument(workspace.owner, added.id)).toEqual(before);
  });
});

test.each(OWNERS_ONLY)("an editor is refused %s", async (name) => {
  expect(await call("editor", name)).toMatchObject({ error: "Only an owner can do this, and you are an editor." });
});

test("an editor's edition joins its document, and a ZIP is not taken for one", async () => {
  const zip = uploadForm("terms.zip", zipSync({ "terms.md": strToU8("# Terms") }), {});
  expect(await call("editor", "uploadEdition", [added.id, zip])).toMatchObject({ code: "unsupported_format" });
  expect(await call("editor", "uploadEdition")).toMatchObject({ ok: true });
  expect((await getDocument(workspace.owner, added.id)).editions).toHaveLength(2);
});
