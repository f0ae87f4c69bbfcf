import { readFile } from "node:fs/promises";
import { expect, type Locator, type Route } from "@playwright/test";
import { strToU8, zipSync } from "fflate";
import { documentRows, testFile } from "./support/console-steps";
import { expectSound, openDesk, test } from "./support/desk";
import { runSql } from "./support/run-sql";

const desk = openDesk("Library");

const dialog = () => desk.page.getByRole("dialog");
const press = (name: string, within?: Locator) =>
  (within ?? desk.page).getByRole("button", { name, exact: true }).click();
const follow = (name: string) => desk.page.getByRole("main").getByRole("link", { name, exact: true }).click();
const items = (name: string) => desk.page.getByRole("list", { name, exact: true }).getByRole("listitem");

async function downloaded(start: Promise<void>): Promise<string> {
  const [download] = await Promise.all([desk.page.waitForEvent("download"), start]);
  return readFile(await download.path(), "utf8");
}

test("documents and customers come in by their templates, after a dry run", async () => {
  const { page } = desk;
  for (const [path, noun] of [
    ["/customers", "customers"],
    ["", "documents"],
  ]) {
    await page.goto(desk.home + path);
    await expect(page.getByRole("heading", { name: `No ${noun} yet` })).toBeVisible();
    await expect(page.getByRole("searchbox")).toHaveCount(0);
  }
  await follow("Import");
  const manifest = (await downloaded(follow("Download a template"))).replaceAll(".pdf", ".md");
  const text = (days: number) => strToU8(`# Home policy\n\n## 1. Claims\n\nTell us of a loss within ${days} days.\n`);
  const files = { "home-2024.md": text(30), "home-2025.md": text(14), "manifest.csv": strToU8(manifest) };
  await expect(page.getByLabel("ZIP file")).toBeEnabled();
  await page.getByLabel("ZIP file").setInputFiles(testFile("policies.zip", zipSync({ Policies: files })));
  await press("Check the file");
  await expect(items("Would fail")).toHaveText([/Line 4.*no file named “schedules\/C-1001.md”/]);
  expect((await desk.call("GET", "documents")).documents).toEqual([]);
  await press("Import 2 rows");
  await expect(page.getByText("Imported 2 rows.")).toBeVisible();

  await follow("Customers and holdings");
  await expect(page.getByLabel("CSV file")).toBeEnabled();
  const rows = `${await downloaded(follow("Download a template"))}007/a%20b,=Customer B,,motor,03/04/2025,\r\n`;
  await page.getByLabel("CSV file").setInputFiles(testFile("customers.csv", rows));
  await press("Check the file");
  expect(await downloaded(press("Download the failed rows"))).toMatch(/\r\n5,"The first day, .*,"'=Customer B",/);
  await expectSound(page, "import");
  await page.getByLabel("Dates such as").selectOption("day-first");
  await press("Check the file");
  await press("Import 4 rows");
  await expect(page.getByText("Imported 4 rows.")).toBeVisible();
});

test("a customer's page has their holdings and their own documents", async () => {
  const { page } = desk;
  await follow("All customers");
  await expect(items("Customers")).toHaveCount(3);
  await expectSound(page, "customers");
  await page.getByRole("searchbox").fill("007");
  await page.keyboard.press("Enter");
  await expect(items("Customers")).toHaveCount(1);
  await follow("=Customer B");
  await expect(items("Holdings")).toHaveText([/motor.*From 3 Apr 2025.*No document has this key/]);
  await press("Add a holding");
  await dialog().getByLabel("Document key").fill("home-policy");
  await dialog().getByLabel("First day").fill("2024-06-01");
  await press("Add holding");
  await expect(items("Holdings").last()).toHaveText(/Home policy.*Fixes edition 1, of 1 Jan 2024/, { timeout: 90_000 });

  await press("Upload documents");
  await dialog()
    .getByLabel("choose files")
    .setInputFiles(testFile("schedule.md", "# Schedule\n\nYour excess is £250."));
  await press("Upload 1 file");
  await expect(items("Their own documents")).toContainText("Schedule");
  await expect(dialog()).toBeHidden();
  await expectSound(page, "customer");
  await press("Remove motor from 3 Apr 2025");
  await press("Remove holding");
  await expect(items("Holdings")).toHaveCount(1);

  await follow("All customers");
  await press("Add a customer");
  await dialog().getByLabel("Id", { exact: true }).fill("..");
  await press("Add customer");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("..");
});

test("a bulk change reaches all that match, and spares a customer's own document", async () => {
  const { page } = desk;
  await runSql(
    desk.server,
    `with added as (
       insert into documents (workspace_id, key, title, title_given, created_at)
       select workspace_id, 'manual-' || n, 'Kettle manual ' || n, true, '2020-01-01'
       from workspaces, generate_series(1, 55) n where slug = '${desk.slug}' returning workspace_id, id)
     insert into audiences select workspace_id, id, 'staff' from added`,
  );
  await page.goto(desk.home);
  await page.getByLabel("Select all on this page").check();
  await press("Select all 57 that match");
  await press("Change audience");
  await dialog().getByLabel("Public").check();
  const firstStep = new Promise<Route>((held) => page.route(desk.home, held, { times: 1 }));
  await press("Change audience", dialog());
  await expect(dialog().getByRole("heading")).toHaveText("Changing the audience…");
  await expect(dialog().getByLabel("Public")).toBeHidden();
  await press("Stop");
  await expect(dialog()).toContainText("Stopping");
  await (await firstStep).abort();
  await expect(dialog().getByRole("alert")).toContainText("The server did not answer");
  await expect(dialog().getByLabel("Public")).toBeChecked();
  await press("Change audience", dialog());
  await expect(dialog()).toContainText("Changed 55 documents");
  await expect(items("Refused")).toHaveText([/Schedule.*a customer's own document/]);
  expect(await downloaded(press("Download the list"))).toContain('"Schedule","It is a customer');
  await expectSound(page, "bulk-report");
  await press("Done");
  await expect(page.getByLabel("Select all on this page")).toBeFocused();

  await page.getByLabel("Audience").selectOption("customer:");
  await expect(documentRows(page)).toHaveText([/Schedule.*Customer: 007\/a%20b/]);
  await page.getByLabel("Select Schedule").check();
  await expectSound(page, "documents");
  await press("Clear");
  await page.getByRole("searchbox").fill("kettle");
  await page.keyboard.press("Enter");
  await expect(page.getByText("55 documents")).toBeVisible();
  await page.getByLabel("Select all on this page").check();
  await press("Select all 55 that match");
  await press("Delete");
  await dialog().getByLabel("Type 55 to confirm").fill("50");
  await press("Delete for good");
  await expect(dialog().getByRole("alert")).toHaveText("That is not the number of documents.");
  await dialog().getByLabel("Type 55 to confirm").fill("55");
  await expect(dialog().getByRole("alert")).toHaveCount(0);
  await press("Delete for good");
  await expect(dialog()).toContainText("Deleted 55 documents");
  await press("Done");
  await follow("Show all documents");
  await expect(documentRows(page)).toHaveCount(2);
  await expect(page.getByRole("searchbox")).toBeEmpty();
});
