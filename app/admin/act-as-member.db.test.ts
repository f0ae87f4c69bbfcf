import { eq } from "drizzle-orm";
import { strToU8, zipSync } from "fflate";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { currentUserId } from "@/app/auth";
import { database } from "@/db/client";
import { users } from "@/db/schema/global";
import { members } from "@/db/schema/workspaces";
import { createFirstOwner, issueSetupToken } from "@/lib/access/first-owner";
import { memberForUser, verifyCredentials } from "@/lib/access/users";
import { getDocument } from "@/lib/documents/get-document";
import { type TestWorkspace, testWorkspace } from "@/lib/documents/testing/test-workspace";
import { uploadForm } from "@/lib/documents/upload-form";
import * as documentActions from "./[slug]/documents/actions";
import * as settingsActions from "./[slug]/settings/actions";

// Both need a request of Next's, which the browser tests have.
vi.mock("@/app/auth", () => ({ currentUserId: vi.fn() }));
vi.mock("next/cache", () => ({ refresh: vi.fn() }));

const actions = { ...documentActions, ...settingsActions };
const OWNERS_ONLY = ["createKey", "revokeKey", "revealSecret"];

let workspace: TestWorkspace;
let added: { id: string; editionId: string };
const callers: Record<string, string | undefined> = { nobody: undefined };

async function addUser({ owner }: TestWorkspace, role: "owner" | "editor" | "agent") {
  const userId = crypto.randomUUID();
  await database()
    .insert(users)
    .values({ id: userId, email: `${userId}@example.com`, passwordHash: "" });
  await database().insert(members).values({ workspaceId: owner.workspaceId, userId, role });
  return userId;
}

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
  saveSettings: [form()],
  saveStrictness: [form()],
  chooseEmbedder: [form()],
  createKey: [form()],
  revokeKey: [id],
  revealSecret: [],
});

function call(caller: string, name: string, given = argumentsOf(added)[name]) {
  vi.mocked(currentUserId).mockResolvedValue(callers[caller]);
  return actions[name](workspace.slug, ...given);
}

beforeAll(async () => {
  workspace = await testWorkspace();
  added = await workspace.upload("terms.md", "# Terms");
  callers.agent = await addUser(workspace, "agent");
  callers.editor = await addUser(workspace, "editor");
  callers.outsider = await addUser(await testWorkspace(), "owner");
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

// Here, and last, because it needs a database without users, and no other file makes any.
test("the set-up link makes one owner, once, whose membership is read on each request", async () => {
  await database().delete(users);
  const details = { email: " Owner@Example.com", password: "a long password", workspaceName: "Café Ünïon" };
  const replaced = await issueSetupToken();
  const token = await issueSetupToken();
  await expect(createFirstOwner({ ...details, token: replaced })).rejects.toMatchObject({ code: "forbidden" });
  await expect(createFirstOwner({ ...details, token, password: "short" })).rejects.toThrow(/at least 10 characters/);
  const tries = await Promise.allSettled(
    [1, 2].map((n) => createFirstOwner({ ...details, token, workspaceName: `Café Ünïon ${n}` })),
  );
  const made = tries.flatMap((each) => each.value ?? []);
  expect(made).toEqual([{ slug: expect.stringMatching(/^cafe-union-\d$/) }]);
  expect(await issueSetupToken()).toBeNull();

  expect(await verifyCredentials({ email: "owner@example.com", password: "another password" })).toBeNull();
  expect(await verifyCredentials({ email: "nobody@example.com", password: details.password })).toBeNull();
  const userId = await verifyCredentials({ email: "owner@example.com", password: details.password });
  expect((await memberForUser(userId, made[0].slug)).role).toBe("owner");
  await expect(memberForUser(userId, (await testWorkspace()).slug)).rejects.toMatchObject({ code: "not_found" });
  await database().delete(members).where(eq(members.userId, userId));
  await expect(memberForUser(userId, made[0].slug)).rejects.toMatchObject({ code: "not_found" });
});
