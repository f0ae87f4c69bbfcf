import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { BICYCLE, BURST_PIPE, POLICY } from "@/lib/answers/testing/sample-policy";
import { ask, chip, showInDocument } from "./support/chat-steps";
import { expectSound, openDesk, test } from "./support/desk";

const desk = openDesk("Quality");
const SILENT = "=Which wine goes with trout?";
const button = (name: string) => desk.page.getByRole("button", { name, exact: true });
const link = (name: string) => desk.page.getByRole("link", { name, exact: true });
const rows = (name: string) => desk.page.getByRole("list", { name, exact: true }).getByRole("listitem");

test("a member asks as staff, and as a customer on a day to come, with the record beside the answer", async () => {
  const { page, home, upload, call } = desk;
  await upload("desk.md", "# Desk rules\n\n1. A team leader may approve a goodwill refund.", { audience: "staff" });
  await upload("policy.md", POLICY, { key: "policy", effectiveFrom: "2020-01-01" });
  await upload("policy.md", POLICY.replace("£900", "£1,200"), { key: "policy", effectiveFrom: "2099-01-01" });
  await call("PUT", "customers/C-7", { name: "Customer A" });
  await page.goto(`${home}/ask`);
  await expect(await ask(page, "Who may approve a goodwill refund?")).toContainText("team leader");
  await expect(page.getByRole("button", { name: /person/i })).toHaveCount(0);

  await button("Ask as…").click();
  await page.getByLabel("Reader", { exact: true }).selectOption("A customer");
  await page.getByLabel("Customer", { exact: true }).fill("customer a");
  await rows("Customers found").getByRole("button").click();
  await page.getByLabel("Day", { exact: true }).fill("2099-06-01");
  await button("Ask as this reader").click();
  await expect(page.getByRole("heading", { name: "Asking as Customer A (C-7)" })).toBeVisible();
  const answer = await ask(page, BICYCLE);
  await expect(answer).toContainText("£1,200");
  await expect(page.getByRole("region", { name: "Answer record" })).toContainText(/as customer C-7.*1 Jun 2099/);
  await expectSound(page, "ask");
  await showInDocument(chip(answer, "3.1"));
});

test("conversations are searched and exported, and an answer is saved as a test", async () => {
  const { page, home, call } = desk;
  await call("POST", "answers", { question: SILENT });
  await page.goto(`${home}/conversations`);
  await expect(rows("Conversations")).toHaveText([/trout.*through the API/, /bicycle.*as customer C-7/, /refund/]);
  await expectSound(page, "conversations");
  const download = page.waitForEvent("download");
  await link("Export CSV").click();
  expect(await readFile(await (await download).path(), "utf8")).toContain(`"'${SILENT}"`);

  await page.getByRole("searchbox").fill("garage");
  await page.keyboard.press("Enter");
  await expect(rows("Conversations")).toHaveCount(1);
  await link(BICYCLE).click();
  await expect(button("Place a hold")).toBeVisible();
  await expect(link("Answer record")).toHaveAttribute("href", /\/answers\/[\w-]{36}$/);
  await expectSound(page, "conversation");
  await link("Save as a test").click();
  await button("Save question").click();
  await expect(page.getByRole("main").getByRole("alert")).toContainText("Choose the right clause");
  await page.getByLabel("Search for the clause").fill("burst pipe");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("checkbox", { name: /^Clause 2\.1/ })).toBeVisible();
  await page.getByRole("checkbox", { name: /^Clause 3\.1/ }).check();
  await expectSound(page, "save-as-test");
  await button("Save question").click();
  await expect(rows("Test questions")).toHaveText([/As customer C-7 · on 1 Jun 2099.*Clause 3\.1.*Not run yet/]);
});

test("imported questions are run, and the next run shows what an edition broke", async () => {
  const { page, upload } = desk;
  await link("Import").click();
  const buffer = Buffer.from(
    `question,document,clause,silent\n${BURST_PIPE},policy,2.1,\n${SILENT},,,yes\nHm?,policy,9,`,
  );
  await page.getByLabel("CSV file").setInputFiles({ name: "questions.csv", mimeType: "text/csv", buffer });
  await button("Check the file").click();
  await expect(page.getByRole("region", { name: "Dry run" })).toContainText("has no clause “9”");
  await expectSound(page, "import-questions");
  await button("Import 2 rows").click();
  await expect(page.getByRole("region", { name: "Import report" })).toBeVisible();
  await link("All test questions").click();
  const scores = page.getByRole("region", { name: "Scores" });
  await button("Run 3 questions").click();
  await expect(scores).toContainText("3 of 3 questions right", { timeout: 60_000 });

  await upload("policy.md", POLICY.replace(/2\.1 We pay.*/, ""), { key: "policy", effectiveFrom: "2021-01-01" });
  await button("Run 3 questions").click();
  await expect(scores).toContainText("Down 33.3 points", { timeout: 60_000 });
  await expectSound(page, "quality");
  await link("1 broke").click();
  await expect(rows("Test questions")).toHaveText([/burst pipe.*not in the edition that applies.*Lost at reading/]);
  await link(BURST_PIPE).click();
  await expect(page.getByRole("region", { name: "Last run" })).toBeVisible();
  await expectSound(page, "saved-question");
  await button("Delete").click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(scores).toContainText("2 of 2 questions right");
});
