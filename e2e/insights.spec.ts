import { expect } from "@playwright/test";
import { ask, documentText, showInDocument } from "./support/chat-steps";
import { owner } from "./support/console-steps";
import { expectSound, openDesk, test } from "./support/desk";

const terms = (fee: number) =>
  `# Hire terms\n\n## 1. Deposit\n\nYou pay a deposit of £50 when you collect the bicycle.\n\n## 2. Extras\n\nEach extra costs £${fee} a day.\n`;
const ANSWER = "Yes, we sell vouchers for any <b>amount</b> in our shops.";

const desk = openDesk("Cycle Hire");

test("a customer asks in vain, a curated answer closes the gap, and the chat cites it", async ({ page: customer }) => {
  const { page, home } = desk;
  const { id } = await desk.upload("terms.md", terms(3), { key: "terms" });
  await desk.call("POST", "answers", { question: "How much is the deposit?" });
  await desk.call("POST", "answers", { question: "Can I buy a gift voucher?" });
  await customer.goto(`${desk.server.url}/c/${desk.slug}`);
  await expect(await ask(customer, "Do you sell gift vouchers?")).not.toContainText("£");

  await page.goto(`${home}/gaps`);
  await expect(page.getByRole("list", { name: "Gaps" })).toContainText("2 questions", { timeout: 20_000 });
  await expectSound(page, "gaps");
  await page.getByRole("link", { name: "Do you sell gift vouchers?" }).click();
  await expect(page.getByRole("list", { name: "Questions" }).getByRole("link")).toHaveCount(2);
  await expectSound(page, "gap");

  await page.getByRole("link", { name: "Write an answer" }).click();
  await expect(page.getByLabel("Question", { exact: true })).toHaveValue("");
  await page.getByLabel("Question", { exact: true }).fill("Do you sell gift vouchers?");
  await page.getByRole("button", { name: "Add: Can I buy a gift voucher?" }).click();
  await page.getByLabel("Answer", { exact: true }).fill(ANSWER);
  // A clause that is ticked while a search is under way stays, though that search does not find it.
  const clause = page.getByRole("checkbox", { name: /Clause 2/ });
  const findNothing = async (route) => {
    await clause.check();
    await desk.call("PATCH", `documents/${id}`, { retired: true });
    await route.continue();
  };
  await page.route(/\/curated\/new/, findNothing, { times: 1 });
  await page.getByRole("button", { name: "Find clauses" }).click();
  await expect(page.getByText("No clause was found.")).toBeVisible();
  await expect(clause).toBeChecked();
  await desk.call("PATCH", `documents/${id}`, { retired: false });
  await page.getByRole("button", { name: "Publish" }).click();
  await expect(page.getByRole("main").getByRole("alert")).toContainText("audience");
  await page.getByLabel("Public").check();
  await expectSound(page, "curated-new");
  await page.getByRole("button", { name: "Publish" }).click();
  await expect(page.getByText("Answering", { exact: true })).toBeVisible({ timeout: 20_000 });

  const answer = await ask(customer, "Are gift vouchers for sale?");
  await expect(answer).toContainText(ANSWER);
  await showInDocument(answer.getByRole("button", { name: /^Source: / }).first());
  await expect(documentText(customer).locator("mark")).toHaveText(ANSWER);
  await page.goto(`${home}/gaps`);
  await expect(page.getByRole("heading", { name: "No open gaps" })).toBeVisible();
});

test("a new edition puts it on the to-do list until it is confirmed", async () => {
  const { page, home } = desk;
  await desk.upload("terms.md", terms(4), { key: "terms" });
  await page.goto(`${home}/todo`);
  await page.getByRole("link", { name: "Review: Do you sell gift vouchers?" }).click();
  await expect(page.getByRole("region", { name: "Review" }).locator("ins")).toContainText("4");
  const reach = page.getByRole("region", { name: "Who gets it" });
  await expect(reach).toContainText("Nobody");
  await expect(page.getByRole("radio", { checked: false })).toHaveCount(2);
  await expectSound(page, "curated-review");
  await page.getByRole("button", { name: "It is still right" }).click();
  await expect(page.getByRole("region", { name: "Review" })).toBeHidden();
  await expect(reach.getByRole("listitem")).toHaveText(/^Edition 2.*In force today.*Given$/);

  const other = await page.context().newPage();
  await other.goto(page.url());
  await expect(other.getByRole("button", { name: "Save", exact: true })).toBeEnabled();
  await other.getByLabel("Answer", { exact: true }).fill("We sell vouchers in our shops.");
  await page.getByLabel("Other ways to ask it").fill("Do you do gift cards?");
  await other.getByRole("button", { name: "Save", exact: true }).click();
  await expect(other.getByText("Saved", { exact: true })).toBeVisible();
  await other.close();
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await expect(page.getByRole("main").getByRole("alert")).toContainText("We sell vouchers in our shops.");
  await page.getByRole("button", { name: "Save my changes" }).click();
  await expect(page.getByLabel("Answer", { exact: true })).toHaveValue("We sell vouchers in our shops.");
  await expect(page.getByLabel("Other ways to ask it")).toHaveValue("Do you do gift cards?");
  await page.getByRole("main").getByRole("link", { name: "Curated answers" }).click();
  await expect(page.getByRole("list", { name: "Curated answers" })).toContainText("Answering");
  await expectSound(page, "curated");
});

test("the charts give their figures by keyboard and as a table", async () => {
  const { page, home } = desk;
  await page.goto(`${home}/insights?last=7`);
  await expect(page.getByRole("region", { name: "Solved", exact: true })).toContainText("Solved0");
  const questions = page.getByRole("region", { name: "Questions" });
  // The chart takes one key a frame.
  await expect(async () => {
    await questions.getByRole("application").press("ArrowRight");
    await expect(questions.getByRole("status")).toContainText("Unanswered 2", { timeout: 50 });
  }).toPass({ intervals: [0], timeout: 30_000 });
  await page.getByText("The figures as a table").click();
  await expect(
    page
      .getByRole("row", { name: /^Total/ })
      .getByRole("cell")
      .nth(5),
  ).toHaveText("4");
  await expect(page.getByRole("list", { name: "Most cited" }).getByRole("link")).toHaveCount(2);
  await expectSound(page, "insights");
  await page.getByLabel("First day").fill("2020-01-01");
  await page.getByLabel("Last day").fill("2020-01-31");
  await page.getByRole("button", { name: "Show this period" }).click();
  await expect(page.getByRole("heading", { name: "No questions in this period" })).toBeVisible();
});

test("a gap opens again when its answer is retired, and a second answer marks the first", async () => {
  const { page, home } = desk;
  await page.goto(`${home}/curated`);
  await page.getByRole("link", { name: "Do you sell gift vouchers?" }).click();
  await page.getByRole("button", { name: "Retire" }).click();
  await expect(page.getByRole("button", { name: "Restore" })).toBeVisible();
  const first = page.url();
  await page.goto(`${home}/gaps`);
  await expect(page.getByRole("list", { name: "Gaps" })).toContainText("Its answer does not apply");
  await expectSound(page, "gap-reopened");

  await page.goto(`${home}/curated/new`);
  await page.getByLabel("Question", { exact: true }).fill("Do you sell gift vouchers?");
  await page.getByLabel("Answer", { exact: true }).fill("Yes, online too.");
  await page.getByLabel("Public").check();
  await page.getByLabel("It needs no supporting clause").check();
  await page.getByRole("button", { name: "Publish" }).click();
  await expect(page.getByText("Answering", { exact: true })).toBeVisible();
  await page.goto(first);
  await page.getByRole("button", { name: "Restore" }).click();
  await expect(page.getByText("Duplicate", { exact: true })).toBeVisible();
  await expectSound(page, "curated-duplicate");
});

test("the link to an API answer outlives signing in, and the answer can be held", async ({ page }) => {
  const { id } = await desk.call("POST", "answers", { question: "How much is the deposit?" });
  await page.goto(`${desk.home}/answers/${id}`);
  await page.getByLabel("Email").fill(desk.email);
  await page.getByLabel("Password").fill(owner.password);
  await page.getByRole("button", { name: "Sign in", exact: true }).click();
  await page.getByRole("button", { name: "Place a hold" }).click();
  await page.getByLabel("Reason").fill("  ");
  await page.getByRole("button", { name: "Place hold" }).click();
  await expect(page.getByRole("dialog").getByRole("alert")).toHaveText("The reason must not be empty.");
  await page.getByLabel("Reason").fill("Complaint 12");
  await page.getByRole("button", { name: "Place hold" }).click();
  await expect(page.getByRole("region", { name: "Hold" })).toContainText("Complaint 12");
  await expectSound(page, "held-answer");
});
