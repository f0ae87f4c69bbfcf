import { readdir, readFile, rm, truncate, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, type Locator, type Page, test } from "@playwright/test";
import { strToU8, zipSync } from "fflate";
import { makePdf } from "@/lib/formats/pdf/testing/make-pdf";
import { documentRows, owner, submitCredentials, testFile, workspace } from "./support/console-steps";
import { expectAccessible } from "./support/expect-accessible";
import { runSql } from "./support/run-sql";
import { sharedServer } from "./support/shared-server";

const server = sharedServer({ FINEPRINT_MULTILINGUAL_EMBEDDER: "./no-such-model" });

const terms = (days: number) =>
  `# Returns policy\n\n## 1. Returns\n\nYou may return any item within ${days} days of the day on which it was delivered to you, if it is unused.\n`;
const warranty = () => makePdf([["# Kettle warranty", "We repair or replace a kettle that fails within two years."]]);

let page: Page;
const faults: string[] = [];
const button = (name: string | RegExp, within: Page | Locator = page) =>
  within.getByRole("button", { name, exact: true });
const dialog = () => page.getByRole("dialog");
const alert = () => page.locator("main, [role=dialog]").getByRole("alert");
const row = (title: string) => documentRows(page).filter({ hasText: title });
const editions = () => page.getByRole("list", { name: "Editions" }).getByRole("listitem");
const section = (name: string) => page.getByRole("region", { name, exact: true });
const open = (name: string) => page.getByRole("link", { name, exact: true }).click();
const home = () => `${server.url}/admin/${workspace.slug}`;

test.beforeAll(async ({ browser }) => {
  page = await (await browser.newContext()).newPage();
  page.on("pageerror", (error) => faults.push(error.message));
});
test.afterEach(() => expect(faults).toEqual([]));
test.afterAll(() => page.context().close());

test("the set-up link makes the first owner, once", async () => {
  await page.goto(`${server.url}/setup?token=wrong`);
  await expect(page.getByRole("heading", { name: "This set-up link does not work" })).toBeVisible();

  await page.goto(server.setupUrl);
  await page.getByLabel("Business name").fill(workspace.name);
  await submitCredentials(page, "Create workspace", "short");
  await expect(alert()).toHaveText("The password must have at least 10 characters.");
  await expect(page.getByLabel("Business name")).toHaveValue(workspace.name);
  await expectAccessible(page);

  await submitCredentials(page, "Create workspace");
  await expect(page.getByRole("heading", { name: "No documents yet" })).toBeVisible();
  await expect(page.getByRole("link", { name: "Chat" })).toHaveAttribute("href", `/c/${workspace.slug}`);
  await expectAccessible(page);
  expect(await (await page.request.get(server.setupUrl)).text()).toContain("This set-up link does not work");
});

test("signing out closes the console, and only the right password opens it", async () => {
  await button(/^Account/).click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await page.waitForURL("**/sign-in");
  for (const address of [`${home()}/settings`, server.url]) {
    expect((await page.request.get(address)).url()).toBe(`${server.url}/sign-in`);
  }

  await submitCredentials(page, "Sign in", "not the password");
  await expect(alert()).toHaveText("The email or the password is wrong.");
  await expect(page.getByLabel("Email")).toHaveValue(owner.email);
  await submitCredentials(page, "Sign in");
  await page.waitForURL(home());
  expect((await page.request.get(server.url)).url()).toBe(home());
  expect((await page.request.get(`${server.url}/admin/another-business`)).status()).toBe(404);
});

test("each bad file of a batch gets its sentence, and the others go on", async () => {
  const huge = join(server.dataDir, "huge.txt");
  await writeFile(huge, "");
  await truncate(huge, 120 * 2 ** 20);
  await expect(button("Upload documents")).toBeEnabled();
  const dataTransfer = await page.evaluateHandle((text) => {
    const dragged = new DataTransfer();
    dragged.items.add(new File([], "empty.txt"));
    dragged.items.add(new File([text], "returns-policy.md"));
    return dragged;
  }, terms(14));
  await page.dispatchEvent("main", "drop", { dataTransfer });
  const moved = join(server.dataDir, "moved.txt");
  await writeFile(moved, "Gone before it is sent.");
  await dialog().getByLabel("choose files").setInputFiles([huge, moved]);
  await expect(dialog().getByText("moved.txt")).toBeVisible();
  await rm(moved);
  await dialog()
    .getByLabel("choose files")
    .setInputFiles([
      testFile(
        "program.pdf",
        Uint8Array.from({ length: 400 }, (_, index) => index % 7),
      ),
      testFile("locked.pdf", await makePdf([["A secret."]], { userPassword: "secret" })),
      testFile("cut-off.pdf", (await warranty()).slice(0, 300)),
      testFile("more.zip", zipSync({ "<b>care.txt": strToU8("Wipe it with a cloth."), "blank.md": new Uint8Array() })),
    ]);

  await button("Upload 7 files").click();
  await expect(alert()).toHaveText("Choose at least one audience.");
  await dialog().getByLabel("Public").check();
  await dialog().getByLabel("First day").fill("2024-01-01");
  await dialog().getByLabel("Last day").fill("2023-01-01");
  await button("Upload 7 files").click();
  await expect(alert()).toHaveText("The last day must not be before the first day.");
  await dialog().getByLabel("Last day").clear();
  await button("Upload 7 files").click();

  await expect(dialog().getByRole("listitem")).toHaveText([
    /empty\.txt.*The file is empty/,
    /returns-policy\.md.*Added/,
    /huge\.txt.*larger than 100 MB/,
    /moved\.txt.*has changed since it was chosen/,
    /program\.pdf.*Not added.+\./,
    /locked\.pdf.*Added/,
    /cut-off\.pdf.*Added/,
    /more\.zip.*Added 1 file.*Skipped blank\.md: The file is empty/,
  ]);
  await expectAccessible(page);
  await button("Done").click();
  await expect(row("Returns policy")).toHaveText(/Public.*From 1 Jan 2024.*Ready/);
  await expect(row("<b>care")).toContainText("Ready");
  await expect(row("Locked")).toHaveText(/Failed.*password/);
  await expect(row("Cut off")).toContainText("Failed");
  await expectAccessible(page);
});

test("a failure can be retried or discarded", async () => {
  const stored = await readdir(join(server.dataDir, "files"), { recursive: true, withFileTypes: true });
  for (const path of stored.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name))) {
    // The cause of the failure goes away, as when a damaged file is restored from a backup.
    if ((await readFile(path)).length === 300) await writeFile(path, await warranty());
  }
  await button("Retry", row("Cut off")).click();
  await documentRows(page).getByRole("progressbar", { name: "Reading cut-off.pdf" }).waitFor();
  await expect(documentRows(page).filter({ hasText: "Ready" })).toHaveCount(3);

  await button("Discard", row("Locked")).click();
  await button("Discard", dialog()).click();
  await expect(documentRows(page)).toHaveCount(3);
});

test("a document takes a dated edition and a correction", async () => {
  await open("Returns policy");
  await button("Add an edition").click();
  await dialog().getByLabel("File").setInputFiles(testFile("empty.md", ""));
  await dialog().getByLabel("First day").fill("2025-03-01");
  await button("Add edition").click();
  await expect(alert()).toHaveText("The file is empty.");
  await expectAccessible(page);
  await dialog()
    .getByLabel("File")
    .setInputFiles(testFile("returns-2025.md", terms(3)));
  await button("Add edition").click();

  await button("Add an edition").click();
  await dialog()
    .getByLabel("File")
    .setInputFiles(testFile("returns-2025-b.md", terms(30)));
  await dialog().getByLabel("A correction").check();
  await button("Add edition").click();
  await expect(editions()).toHaveText([
    /Edition 3.*From 1 Mar 2025.*Ready.*Corrects edition 2/,
    /Edition 2.*From 1 Mar 2025.*Ready.*English/,
    /Edition 1.*From 1 Jan 2024.*Ready/,
  ]);
  await expect(page.getByRole("link", { name: "Open edition 1" })).toHaveAttribute("href", /\/editions\/[\da-f-]{36}$/);

  await button("Read again", editions().last()).click();
  await editions().last().getByRole("progressbar").waitFor();
  await expect(editions().last()).toContainText("Ready");
});

test("its audience, products and use can change", async () => {
  await page.getByLabel("Public").uncheck();
  await page.getByLabel("Groups").check();
  await page.getByLabel("Group names").fill("trade\n Gold, annual \n");
  await page.getByLabel("Products").fill("kettle");
  await page.getByLabel("Readers may download").check();
  await button("Save").click();
  await expect(section("Details").getByRole("status")).toHaveText("Saved");

  await page.reload();
  await expect(page.getByLabel("Public")).not.toBeChecked();
  await expect(page.getByLabel("Group names")).toHaveValue("Gold, annual\ntrade");
  await expect(page.getByLabel("Products")).toHaveValue("kettle");
  await expect(page.getByLabel("Readers may download")).toBeChecked();
  await button("Retire document").click();
  await expect(button("Put back in use")).toBeVisible();
  await page.emulateMedia({ colorScheme: "dark" });
  await expectAccessible(page);
  await open("All documents");
  await expect(row("Returns policy")).toHaveText(/Group: Gold, annual\+1.*3 editions.*Retired/);
});

test("deleting asks first", async () => {
  await open("Returns policy");
  await button("Delete document").click();
  const address = page.url();
  await button("Cancel").click();
  await expect(button("Delete document")).toBeFocused();
  await button("Delete document").click();
  await button("Delete for good").click();
  await expect(documentRows(page)).toHaveCount(2);
  await page.goto(address);
  await expect(page.getByRole("heading", { name: "It is not in this workspace" })).toBeVisible();
});

test("settings are saved, and what was typed outlasts a refusal and a lost connection", async () => {
  await open("Settings");
  await page.getByLabel("Name").fill("Example & Co");
  await page.getByLabel("Time zone").selectOption("Europe/London");
  await page.getByLabel("Contact address").fill("help@example.com");
  await page.getByLabel("Starters").fill("How do I descale it?");
  await page.getByLabel("Synonyms").fill("excess, deductible\nalone");
  await button("Save").click();
  await expect(alert()).toHaveText("Synonym set 2 must hold at least two words or phrases.");
  await page.getByLabel("Synonyms").fill("excess,deductible");
  await page.context().setOffline(true);
  await button("Save").click();
  await expect(alert()).toContainText("The server did not answer");
  await page.context().setOffline(false);
  await button("Save").click();
  await expect(button("Workspace: Example & Co")).toBeVisible();

  await page.reload();
  await expect(page.getByLabel("Time zone")).toHaveValue("Europe/London");
  await expect(page.getByLabel("Contact address")).toHaveValue("mailto:help@example.com");
  await expect(page.getByLabel("Starters")).toHaveValue("How do I descale it?");
  await expect(page.getByLabel("Synonyms")).toHaveValue("excess, deductible");
});

test("an API key is shown once and works until it is revoked, and the secret only on request", async () => {
  await button("Create a key").click();
  await dialog().getByLabel("Name").fill("Shop");
  await button("Create key").click();
  const key = await dialog().getByLabel("API key").inputValue();
  const list = () =>
    page.request.get(`${server.url}/api/v1/documents`, { headers: { authorization: `Bearer ${key}` } });
  expect((await list()).status()).toBe(200);
  await button("Done").click();

  await button("Reveal the secret").click();
  const secret = await section("Identity secret").getByRole("textbox").inputValue();
  expect(secret).toMatch(/^fpid_/);
  const served = await (await page.request.get(page.url())).text();
  expect([key, secret].filter((each) => served.includes(each))).toEqual([]);
  await expectAccessible(page);

  await button("Revoke Shop").click();
  await button("Revoke key").click();
  await expect(section("API keys")).toContainText("no keys");
  expect((await list()).status()).toBe(401);
});

test("a rebuild whose model is missing says why, and can be called off", async () => {
  await page.getByLabel("./no-such-model").check();
  await button("Use this embedder").click();
  await expect(section("Search")).toContainText(/The rebuild has stopped.*no-such-model/);
  await expect(page.getByText("The index cannot be rebuilt for now.")).toBeVisible();
  await section("Search").getByRole("radio").first().check();
  await button("Use this embedder").click();
  await expect(page.getByText(/rebuild has stopped|cannot be rebuilt/)).toHaveCount(0);
});

test("a long list comes in pages that fit a phone", async () => {
  await runSql(
    server,
    `insert into documents (workspace_id, key, title, title_given, created_at)
     select workspace_id, n, repeat('Archive', 20) || n, true, '2020-01-01' from workspaces, generate_series(1, 50) n`,
  );
  await page.setViewportSize({ width: 360, height: 720 });
  await open("Documents");
  await expect(documentRows(page)).toHaveCount(50);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await open("Older");
  await expect(documentRows(page)).toHaveCount(2);
  await open("Newest");
  await expect(documentRows(page)).toHaveCount(50);
});

test("an agent is refused by the server, and then shown no controls", async () => {
  await open("<b>care");
  await expect(button("Retire document")).toBeVisible();
  await runSql(server, "update members set role = 'agent'");
  await button("Retire document").click();
  await expect(alert()).toHaveText("Only an editor can do this, and you are an agent.");

  for (const [address, shown] of [
    [page.url(), "Edition 1"],
    [home(), "<b>care"],
    [`${home()}/settings`, "Settings are for editors and owners"],
  ] as const) {
    await page.goto(address);
    await expect(page.getByRole("main").getByText(shown, { exact: true })).toBeVisible();
    await expect(page.getByRole("main").locator("button, input, textarea")).toHaveCount(0);
  }
  await expect(page.getByRole("link", { name: "Settings" })).toHaveCount(0);
});
