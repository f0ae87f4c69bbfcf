import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { currentUserId } from "@/app/auth";
import { addMember } from "@/lib/access/testing/add-member";
import { workContext } from "@/lib/base/work-context";
import { getDocument } from "@/lib/documents/document";
import { type TestWorkspace, testWorkspace } from "@/lib/documents/testing/test-workspace";
import { uploadForm } from "@/lib/documents/upload/upload-form";
import { admitQuestion } from "@/lib/platform/serving/admit";

// Both need a request of Next's, which the browser tests have.
vi.mock("@/app/auth", () => import("@/app/testing/mock-auth"));
vi.mock("next/cache", () => ({ refresh: vi.fn() }));

const exported = Object.values(
  import.meta.glob(["./**/actions.ts", "./**/{bulk,help-desk,holder}-actions.ts"], { eager: true }),
).flatMap(Object.entries);
const actions = Object.fromEntries(exported);
const FOR_AGENTS = ["askDatabaseQuestion", "steer", "decideApproval", "saveOwnName", "sendAgain"];
const OWNERS_ONLY = [
  "createKey",
  "revokeKey",
  "takeOverKey",
  "revealSecret",
  "rotate",
  "invite",
  "revokeInvite",
  "saveRole",
  "removeFromTeam",
  "releaseHold",
  "reviewRetention",
  "saveRetention",
  "removeWorkspace",
  "connect",
  "tryAgain",
  "disconnect",
  "saveMail",
  "sendTestMail",
  "removeMail",
];

let workspace: TestWorkspace;
let added: { id: string; editionId: string };
const callers: Record<string, string | undefined> = { nobody: undefined };

const form = (fields = {}) => uploadForm("terms.md", "# Terms", { audience: "public", title: "Changed", ...fields });

/** What each takes after the slug. */
const argumentsOf = ({ id, editionId }: typeof added) => ({
  readEditionAgain: [id, editionId],
  discardFromList: [id, editionId],
  saveDetails: [id, form()],
  holdersOfDocument: [id, form()],
  holdersOfSelection: [{ ids: [id] }, form({ mode: "replace" })],
  holdersOfSource: [id, form()],
  setRetired: [id, true],
  saveHours: [form()],
  saveHelpDesk: ["chatwoot", form()],
  testHelpDesk: ["chatwoot"],
  disconnectHelpDesk: ["chatwoot"],
  removeDocument: [id],
  startBulkChange: [{ kind: "delete", selection: { ids: [id] }, key: "one" }],
  followBulkJob: [id],
  steerBulkJob: [id, "stop"],
  createCustomer: [form({ customerId: "a" })],
  saveCustomer: ["a", form()],
  putHolding: ["a", null, form()],
  dropHolding: ["a", id],
  publish: [id, editionId, form()],
  rollBack: [id, editionId],
  discardAndLeave: [id, editionId],
  loadForecast: [id, editionId],
  tryQuestions: [id, editionId],
  stopTryingQuestions: [id, editionId],
  writeCurated: [{}, form()],
  saveCurated: [id, {}, form()],
  confirmStillRight: [id],
  keepForEarlierWording: [id],
  removeCurated: [id],
  searchSupportingClauses: ["terms"],
  setGapDismissed: [id, true],
  saveSettings: [form()],
  saveStrictness: [form()],
  chooseEmbedder: [form()],
  createKey: [form()],
  revokeKey: [id],
  takeOverKey: [id],
  revealSecret: [],
  submitQuestion: [null, form({ question: "Why?", expected: "silent" })],
  removeQuestion: [id],
  searchRightClauses: [form({ words: "terms" })],
  runQuestions: [],
  stopRun: [id],
  runGeneratorTest: [],
  runMailTest: [],
  saveMail: [form()],
  sendTestMail: [form()],
  removeMail: [],
  invite: [form({ email: "new@example.com", role: "owner" })],
  revokeInvite: [id],
  saveRole: [callers.agent, form({ role: "owner" })],
  removeFromTeam: [callers.owner, form()],
  submitHold: [id, form({ reason: "Complaint" })],
  releaseHold: [id],
  reviewRetention: [30],
  saveRetention: [form({ days: "30" })],
  lookUpCustomer: [form({ id: "a" })],
  eraseById: ["a"],
  eraseAndLeave: ["a"],
  removeWorkspace: [form({ confirmation: workspace.slug })],
  setClauseExcluded: [id, true],
  setPaused: [true],
  savePausedMessage: [form()],
  saveAnswerRules: [form({ guidance: "Say member." })],
  saveEmergencyMessage: [form({ emergencyMessage: "Call 999." })],
  connect: [form({ provider: "openai", model: "any", key: "key" })],
  tryAgain: [],
  disconnect: [],
  saveTopic: [null, form({ topic: "Complaints" })],
  tryQuestion: [form({ question: "Why?" })],
  saveNotice: [null, form({ product: "Kettle", text: "Recalled." })],
  saveMailbox: [form()],
  saveLimits: [form()],
  createWebhook: [form()],
  sendTest: [id],
  deleteWebhook: [id],
  steer: [id, { state: "closed" }],
  decideApproval: [id, "approve"],
  saveOwnName: [form({ name: "Agent A" })],
  sendAgain: [id],
  removeConversation: [id],
  askDatabaseQuestion: [id, "How many?"],
  runOwnQuery: [id, "select 1"],
  openOrCloseDatabase: [id, true],
  writeDatabaseNote: [id, "", "", form()],
  addExample: [id, form()],
  removeExample: [id, id],
  addHelpCentre: [form()],
  saveHelpCentre: [id, form()],
  liftSyncDecision: [id],
  syncHelpCentre: [id],
  removeHelpCentre: [id],
  connectSystem: [form()],
  saveSystem: [id, form()],
  reachSystem: [id],
  listSystemTools: [id],
  renewSigningSecret: [id],
  deleteSystem: [id],
  createLookup: [{}, form()],
  saveLookup: [id, {}, form()],
  setLookupEnabled: [id, false],
  deleteLookup: [id],
  tryDraft: [{}],
  dismiss: [{ kind: "dates", editionId }],
  makeEdition: [id, id],
  acceptDate: [id, editionId, "2025-01-01"],
  decide: [id, [id], true],
  markReviewed: [id, form()],
  saveChecklistChoice: ["hidden"],
  saveLook: [form()],
  saveLogo: [form()],
  saveAllowedSites: [form()],
  saveRequireIdentity: [form()],
  allowRefusedSite: ["https://example.com"],
  closeToUnlistedSites: [],
  rotate: [form()],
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

test("every action of the console is tried here, under a name of its own", () => {
  expect(exported.map(([name]) => name).sort()).toEqual(Object.keys(argumentsOf(added)).sort());
});

describe.each([
  ["nobody", "unauthorized"],
  ["outsider", "not_found"],
  ["agent", "forbidden"],
])("%s", (caller, code) => {
  const refused = Object.keys(actions).filter((name) => caller !== "agent" || !FOR_AGENTS.includes(name));
  test.each(refused)(`is refused %s as ${code}`, async (name) => {
    const before = await getDocument(workspace.owner, added.id);
    expect(await call(caller, name)).toEqual({ ok: false, code, error: expect.stringMatching(/\.$/) });
    expect(await getDocument(workspace.owner, added.id)).toEqual(before);
  });
});

test.each(OWNERS_ONLY)("an editor is refused %s", async (name) => {
  expect(await call("editor", name)).toMatchObject({ error: "Only an owner can do this, and you are an editor." });
});

test.each(["searchSupportingClauses", "searchRightClauses", "tryQuestion", "writeCurated"])(
  "%s runs a model, and so is refused while the line of questions is full",
  async (name) => {
    vi.stubEnv("FINEPRINT_MAX_QUESTIONS", "1");
    onTestFinished(() => void vi.unstubAllEnvs());
    const inRequest = (work) => workContext.run({ ids: {}, closed: new Promise(() => {}) }, work);
    const given = name === "writeCurated" ? [{}, form({ question: "Why?", text: "Because." })] : undefined;
    const act = () => inRequest(() => call("editor", name, given));
    const refusal = await inRequest(() => admitQuestion(workspace.owner, act));
    expect(refusal).toEqual({
      ok: false,
      code: "unavailable",
      error: "The server has too many questions to answer. Try again in a few seconds.",
    });
    if (given) await expect(act()).rejects.toMatchObject({ digest: expect.stringContaining("/curated/") });
    else expect(await act()).toMatchObject({ ok: true });
  },
);

test("discarding a document's only edition leaves its own page, and no list", async () => {
  const draft = async () => {
    const { id, editionId } = await workspace.upload("draft.md", "# Draft", { draft: "true" });
    return [id, editionId];
  };
  expect(await call("editor", "discardFromList", await draft())).toMatchObject({ ok: true });
  await expect(call("editor", "discardAndLeave", await draft())).rejects.toMatchObject({
    digest: expect.stringContaining(`;/admin/${workspace.slug}/documents;`),
  });
});
