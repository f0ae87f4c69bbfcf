import { expect } from "@playwright/test";
import { expectSound, openDesk, test } from "./support/desk";

const desk = openDesk("Versions");
const button = (name: string) => desk.page.getByRole("button", { name, exact: true });
const field = (label: string) => desk.page.getByLabel(label, { exact: true });
const conflict = () => desk.page.getByRole("alert").filter({ hasText: "Not saved" });
const saved = () => desk.page.getByRole("status").filter({ hasText: "Saved" });

let path: string;

test("Details that were opened earlier cannot make a Staff document Public again, even after a refresh", async () => {
  const { page, call } = desk;
  path = `documents/${(await desk.upload("terms.md", "# Terms\n\nWe pay.", { key: "terms" })).id}`;
  await page.goto(`${desk.home}/${path}`);
  await expect(button("Save")).toBeEnabled();
  await field("Title").fill("Home terms");
  await call("PATCH", path, { audience: ["staff"], reviewBy: "2030-01-31" });
  // Each of these draws the page afresh, with the newer audience.
  await button("Retire document").click();
  await button("Put back in use").click();
  await expect(button("Retire document")).toBeVisible();

  await button("Save").click();
  await expect(conflict()).toContainText("Audience, as it is nowStaffYou did not change this, so it stays.");
  await expect(conflict()).toContainText("Review by, as it is now31 Jan 2030");
  await expect(field("Title")).toHaveValue("Home terms");
  expect(await call("GET", path)).toMatchObject({ title: "Terms", audience: ["staff"] });
  await expectSound(page, "versions-details");

  await button("Save my changes").click();
  await expect(saved()).toBeVisible();
  expect(await call("GET", path)).toMatchObject({ title: "Home terms", audience: ["staff"], reviewBy: "2030-01-31" });
  await expect(field("Staff")).toBeChecked();
  await expect(field("Public")).not.toBeChecked();
});

test("a form follows its own saves, and newer values while nothing is typed in it", async () => {
  const { call } = desk;
  for (const day of ["2031-01-01", "2032-01-01"]) {
    await field("Review by").fill(day);
    await field("Review by").press("Enter");
    await expect(saved()).toBeVisible();
    await expect(field("Review by")).toBeFocused();
    expect((await call("GET", path)).reviewBy).toBe(day);
  }
  await call("PATCH", path, { audience: ["public"] });
  await button("Retire document").click();
  await expect(field("Public")).toBeChecked();
  await button("Put back in use").click();
  await expect(button("Retire document")).toBeVisible();
});

test("narrowing an audience says how many holders still read the document", async () => {
  const { page, call } = desk;
  const holdings = [{ documentKey: "terms", from: "2020-01-01" }];
  await call("PUT", "customers/a", { name: "Customer A", groups: ["gold"], holdings });
  await call("PUT", "customers/b", { name: "Customer B", holdings });
  await field("Public").uncheck();
  await field("Staff").check();
  await expect(page.getByText("2 customers outside this audience can still read it")).toBeVisible();
  await field("Groups").check();
  await field("Group names, one on each line").fill("gold");
  await expect(page.getByText("1 customer outside this audience can still read it")).toBeVisible();
  await button("Save").click();
  await expect(page.getByText("Also 1 holder")).toBeVisible();
  await expect(page.getByText("1 customer outside this audience can still read it")).toBeVisible();
  await expectSound(page, "versions-holders");

  await page.goto(`${desk.home}/documents`);
  await page.getByRole("checkbox", { name: /Home terms/ }).check();
  await button("Change audience").click();
  await page.getByRole("dialog").getByLabel("Staff").check();
  await expect(page.getByRole("dialog")).toContainText("2 customers outside this audience can still read it");
  await expectSound(page, "versions-bulk");
  await page.getByRole("dialog").getByRole("button", { name: "Change audience" }).click();
  await expect(page.getByRole("dialog")).toContainText("2 customers with a holding on one of these can still read it");
});

test("Settings show a newer value of the same field, and what was typed can be dropped", async () => {
  const { page, call } = desk;
  await page.goto(`${desk.home}/settings`);
  await expect(button("Save")).toBeEnabled();
  await field("Starters").fill("Mine?");
  await call("PATCH", "settings", { strictness: "strict", starters: ["Theirs?", "And this?"] });
  await button("Save").click();
  await expect(conflict().getByRole("term")).toHaveText(["Starters, as it is now"]);
  await expect(conflict()).toContainText("Saving replaces it with yours.");
  await page.keyboard.press("Enter");
  await expect(field("Starters")).toHaveValue("Mine?");
  await button("Discard my changes").click();
  await expect(field("Starters")).toHaveValue("Theirs?\nAnd this?");
  await expect(conflict()).toBeHidden();
});

test("a dialog keeps what was typed for a topic that has been removed", async () => {
  const { page, call } = desk;
  await call("PATCH", "assistant", { topics: [{ topic: "Gas" }, { topic: "Complaints" }] });
  await page.goto(`${desk.home}/assistant/hand-offs`);
  await button("Edit the topic Complaints").click();
  await page.getByRole("dialog").getByLabel("Message").fill("Call us.");
  await call("PATCH", "assistant", { topics: [{ topic: "Gas" }] });
  await button("Save").click();
  await expect(conflict()).toContainText("The topic that you opened has been reworded or removed.");
  await expectSound(page, "versions-topic");
  await button("Save my changes").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  expect((await call("GET", "assistant")).topics).toMatchObject([{ topic: "Gas" }, { message: "Call us." }]);
});

test("a holding and a test question are edited under their versions", async () => {
  const { page, call } = desk;
  await page.goto(`${desk.home}/customers/b`);
  await page.getByRole("button", { name: /^Change terms/ }).click();
  await field("First day").fill("2020-02-01");
  await call("PUT", "customers/b", { holdings: [{ documentKey: "terms", from: "2020-01-01", to: "2020-12-31" }] });
  await button("Save holding").click();
  await expect(conflict().getByRole("term")).toHaveText(["Last day, as it is now"]);
  await button("Cancel").click();
  await expect(page.getByText("1 Jan 2020 to 31 Dec 2020")).toBeVisible();

  await page.goto(`${desk.home}/quality/new`);
  await expect(button("Save question")).toBeEnabled();
  await page.getByRole("textbox", { name: "Question", exact: true }).fill("Oars?");
  await field("The documents are silent").check();
  await button("Save question").click();
  await page.getByRole("link", { name: /Oars\?/ }).click();
  await page.waitForURL(/quality\/[\da-f-]{36}$/);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await expect(other.getByRole("button", { name: "Save question" })).toBeEnabled();
  await other.getByLabel("Reader", { exact: true }).selectOption("staff");
  await other.getByRole("button", { name: "Save question" }).click();
  await other.waitForURL(/quality$/);
  await other.close();
  await page.getByRole("textbox", { name: "Question", exact: true }).fill("Are oars covered?");
  await button("Save question").click();
  await expect(conflict().getByRole("definition").first()).toHaveText("Asked as staff");
  await expectSound(page, "versions-question");
  await button("Save my changes").click();
  await expect(page.getByRole("listitem").filter({ hasText: "Are oars covered?" })).toContainText("As staff");
});
