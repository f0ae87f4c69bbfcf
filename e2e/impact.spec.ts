import { expect } from "@playwright/test";
import { ask } from "./support/chat-steps";
import { testFile } from "./support/console-steps";
import { expectSound, openDesk, test } from "./support/desk";
import { runSql } from "./support/run-sql";

const desk = openDesk("Impact Mutual");

const LOCKS = "How much do you pay for new locks?";
const FREEZER = "Freezer food\nWe cover spoiled freezer food after a power cut.";
const locks = (sum: number) => `Locks and keys\nWe pay up to £${sum} for new locks when your keys are stolen.`;
const policy = (...clauses: string[]) =>
  ["# Home Policy", ...clauses.map((clause, at) => `## ${at + 1}. ${clause}`)].join("\n\n");

const button = (name: string) => desk.page.getByRole("button", { name, exact: true });
const rows = (name: string) => desk.page.getByRole("list", { name }).getByRole("listitem");
const follow = (name: string) => desk.page.getByRole("link", { name, exact: true }).click();
const answerTo = async (customerId: string) =>
  (await desk.call("POST", "answers", { question: LOCKS, reader: { customerId } })).text;

let id: string;

test("a draft shows its impact on clauses, customers and test questions", async () => {
  const { page, home, call, server, slug } = desk;
  const first = policy(locks(500), FREEZER, "Pets\nKennel fees are refunded for up to a week.");
  ({ id } = await desk.upload("policy.md", first, { key: "policy", effectiveFrom: "2024-01-01" }));
  await call("PUT", "customers/customer-a", {
    name: "Customer A",
    holdings: [{ documentKey: "policy", from: "2024-03-01" }],
  });
  await Promise.all([answerTo("customer-a"), answerTo("customer-b")]);
  await runSql(
    server,
    `insert into saved_questions (workspace_id, question) select workspace_id, '${LOCKS}' from workspaces where slug = '${slug}'`,
  );

  await page.goto(`${home}/documents/${id}`);
  await button("Add an edition").click();
  const next = policy("Bicycles\nA stolen bicycle is replaced as new.", locks(750), FREEZER);
  await page.getByLabel("File", { exact: true }).setInputFiles(testFile("policy-next.md", next));
  await page.getByLabel("Keep it as a draft").check();
  await button("Add edition").click();
  await follow("Impact of edition 2");
  await expect(rows("Changes")).toHaveText([/Added.*bicycle/s, /Changed.*Was numbered 1/s, /Removed.*Kennel/s]);
  await expect(page.locator("del, ins")).toHaveText(["£500", "£750"]);
  await expectSound(page, "impact-clauses");

  await follow("Past answers (2)");
  await expect(rows("Past answers")).toHaveCount(2);
  await follow("Customers (2)");
  await expect(rows("Customers")).toHaveText([/Customer A.*Keeps the old wording/, /customer-b.*Gets the new wording/]);
  await expectSound(page, "impact-customers");
  const exported = await page.request.get(`${page.url()}/export?wording=new`);
  expect(await exported.text()).toMatch(/asked_at"\r\n"customer-b",,"new",1,[^\n]+\n$/);

  await follow("Test questions");
  await button("Ask 1 question").click();
  await expect(rows("Answers that change")).toHaveText([/Without edition 2.*£500.*With edition 2.*£750/s], {
    timeout: 30_000,
  });
  await expectSound(page, "impact-questions");
});

test("publishing changes the chat's answer, and rolling back restores it", async () => {
  const { page, server, slug, call } = desk;
  const chat = await page.context().newPage();
  await chat.goto(`${server.url}/c/${slug}`);
  await expect(await ask(chat, LOCKS)).toContainText("£500");

  await button("Publish edition 2").click();
  await expect(page.getByRole("dialog")).toContainText(
    /edition 2 answers in place of edition 1.*1 customer .* will keep/,
  );
  await button("Publish").click();
  await expect(button("Roll back edition 2")).toBeVisible();
  await expect(await ask(chat, LOCKS)).toContainText("£750");

  const { editions } = await call("GET", `documents/${id}`);
  await call("PUT", "customers/customer-b", { holdings: [{ documentKey: "policy", from: editions[1].effectiveFrom }] });
  expect(await call("GET", `documents/${id}/editions/${editions[1].id}/impact`)).toMatchObject({
    against: editions[0].id,
    clauses: { changed: 1, added: 1, removed: 1, moved: 1 },
  });
  await follow("Home Policy");
  await expect(rows("Timeline")).toHaveText([/Edition 1.*Past/, /Edition 2Today.*In force/]);
  await button("Roll back edition 2").click();
  await expect(page.getByRole("dialog")).toContainText(
    "1 customer whose holding begins in that time will get edition 1.",
  );
  await button("Roll back").click();
  await expect(rows("Timeline")).toHaveText([/Edition 1Today.*In force.*Edition 2: withdrawn/]);
  await expectSound(page, "impact-timeline");
  await expect(await ask(chat, LOCKS)).toContainText("£500");
});
