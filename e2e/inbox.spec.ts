import { expect, type Page } from "@playwright/test";
import sharp from "sharp";
import { BICYCLE, BURST_PIPE, POLICY } from "@/lib/answers/testing/sample-policy";
import { ask, chip, documentText } from "./support/chat-steps";
import { owner } from "./support/console-steps";
import { expectSound, openDesk, test } from "./support/desk";
import { joinQueue, memberReplies, saySolved, writeToTeam } from "./support/handoff-steps";
import { type HostSite, startHostSite } from "./support/host-site";
import {
  addNote,
  giveName,
  openInbox,
  openWaiting,
  reply,
  replyField,
  rowsIn,
  stateIn,
  steer,
  threadIn,
} from "./support/inbox-steps";
import { runSql } from "./support/run-sql";
import { chatIn, command, expectWidgetAccessible, openWidget, signIdentity } from "./support/widget-steps";

const NOTE = "Second claim this year.";

const desk = openDesk("Lantern Insurance");
let site: HostSite;

test.beforeAll(async () => {
  site = await startHostSite(desk.server.url, desk.slug);
  await desk.call("PATCH", "branding", { allowedOrigins: [site.origin] });
  await desk.upload("policy.md", POLICY, { key: "home" });
  await desk.call("PUT", "customers/a", {
    name: "Customer A",
    holdings: [{ documentKey: "home", from: "2024-01-01" }],
  });
  // The tests count the notes that the console plays.
  await desk.page.context().addInitScript(() => {
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) {
      window.notes = (window.notes ?? 0) + 1;
      start.call(this, when);
    };
  });
});
test.afterAll(() => site.close());

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const notesIn = (page: Page): Promise<number> => page.evaluate(() => window.notes ?? 0);

test("a customer in the widget and an agent in the console talk both ways", async ({ page: customer }) => {
  const { page: agent } = desk;
  const [chat, thread] = [chatIn(customer), threadIn(agent)];
  await openInbox(agent, desk.home);
  await expectSound(agent, "inbox-empty");
  await giveName(agent, "Agent A");

  await customer.goto(site.origin);
  await command(
    customer,
    "identify",
    await signIdentity(desk, { sub: "a", name: "Customer A", email: "a@example.com" }),
  );
  await openWidget(customer);
  await expect(chat.getByText("Signed in as Customer A")).toBeVisible();
  await ask(chat, BURST_PIPE);
  await joinQueue(chat);
  await writeToTeam(chat, BICYCLE);

  await expect(agent).toHaveTitle(/^\(1\) Inbox/);
  await expect.poll(() => notesIn(agent)).toBe(2);
  await expect(rowsIn(agent, "Waiting").getByRole("img", { name: "Unread" })).toBeVisible();
  await openWaiting(agent, "Customer A");
  await expect(thread.getByRole("figure").first()).toContainText(/Lantern Home Policy.*burst pipe/);
  await expect(agent.getByRole("list", { name: "Holdings" })).toContainText("Lantern Home Policy");
  const details = agent.getByRole("complementary", { name: "Details" });
  await expect(details).toContainText(/Verified by your site.*a@example\.com.*Request/);
  await expect(details).not.toContainText(/not verified|Send now/);
  await steer(agent, "Take");
  await expect(chat.getByRole("log")).toContainText("Agent A joined");
  await expect(agent).toHaveTitle(/^Inbox/);

  await button(agent, "Draft").click();
  await expect(replyField(agent)).toHaveValue(/£900.*\[1\]/s);
  await expectSound(agent, "inbox-draft");
  await button(agent, "Send reply").click();
  await expect(memberReplies(chat)).toContainText("£900");
  await expect(thread).toContainText("· Seen");
  await addNote(agent, NOTE);

  const photo = sharp({ create: { width: 320, height: 240, channels: 3, background: "teal" } });
  const file = { name: "garage.png", mimeType: "image/png", buffer: await photo.png().toBuffer() };
  await writeToTeam(chat, "Here is the garage.", file);
  await expect(thread.getByRole("img", { name: /^garage/ })).toHaveJSProperty("naturalWidth", 320);
  await reply(agent, "Thank you, I can see the lock.");
  await expect(memberReplies(chat).last()).toContainText("I can see the lock");
  await expect(chat.getByRole("log")).not.toContainText(NOTE);
  await expectSound(agent, "inbox-conversation");
  await expectWidgetAccessible(customer);

  await steer(agent, "Hand back");
  await expect(chat.getByRole("log")).toContainText("You are back with the assistant");
  await ask(chat, "Do you cover fences that the wind blew down?");
  await expect(thread).toContainText("fences and gates");
  await steer(agent, "Close");
  await saySolved(chat, "Yes");
  await expect(thread).toContainText("The customer says that it is solved");
  await expectWidgetAccessible(customer);
  await chip(memberReplies(chat).first(), "3.1").click();
  await chat.getByRole("button", { name: "Show in document" }).click();
  await expect(documentText(chat).locator("mark").first()).toContainText("£900");

  await agent.getByRole("link", { name: "Answer records and legal hold" }).click();
  await expect(agent.getByRole("link", { name: "Open in the inbox" })).toBeVisible();
  await expect(thread.getByRole("listitem").filter({ hasText: NOTE })).toContainText("Private note");
  await expectSound(agent, "inbox-archive");
});

test("a request rings on any page, and its link leads through signing in to one agent at a time", async ({
  page: other,
}) => {
  const { page: agent, server, slug } = desk;
  const post = (path: string, data: object, token = "") =>
    other.request.post(`${server.url}/api/chat${path}`, { data, headers: { authorization: `Bearer ${token}` } });
  await agent.getByRole("link", { name: "Customers", exact: true }).click();
  const played = await notesIn(agent);
  const { token } = await (await post("/session", { workspace: slug })).json();
  const id = crypto.randomUUID();
  await post("", { conversationId: id, message: "I can smell gas in the kitchen and feel dizzy" }, token);
  const details = { name: "<i>Customer B</i>", email: "b@example.com", message: "Please ring me." };
  const handoff = await (await post(`/conversations/${id}/handoff`, details, token)).json();
  await expect(agent).toHaveTitle(/^\(1\) Customers/);
  expect(await notesIn(agent)).toBe(played + 2);
  await agent.getByRole("link", { name: /^Inbox.*1/ }).click();
  await expect(rowsIn(agent, "Waiting")).toContainText("Danger");
  await openWaiting(agent, details.name);
  await expect(threadIn(agent)).toContainText(details.message);

  const email = `agent@${slug}.example.com`;
  await runSql(
    server,
    `with added as (insert into users (email, password_hash)
       select '${email}', password_hash from users where email = '${desk.email}' returning id)
     insert into members (workspace_id, user_id, role) select workspace_id, added.id, 'agent' from added, workspaces where slug = '${slug}'`,
  );
  await other.goto(`${desk.home}/handoffs/${handoff.id}`);
  await other.getByLabel("Email").fill(email);
  await other.getByLabel("Password").fill(owner.password);
  await button(other, "Sign in").click();
  await other.waitForURL(`${desk.home}/inbox/${id}`);

  // Their page does not learn that the first agent was quicker.
  await other.route(`**/api/console/*/inbox/${id}?*`, (route) => route.abort());
  await steer(agent, "Take");
  await button(other, "Take").click();
  await expect(other.getByText("Agent A has taken this conversation.")).toBeVisible();
  await other.unrouteAll();
  await button(other, "Take over").click();
  await other.getByRole("dialog").getByRole("button", { name: "Take over" }).click();
  await expect(stateIn(other)).toHaveText("With you");
  await expect(stateIn(agent)).toHaveText(`With ${email}`);
  await expect(rowsIn(agent, "With others")).toContainText(details.name);
  await expectSound(agent, "inbox-danger");

  await other.setViewportSize({ width: 360, height: 740 });
  await button(other, "Details").click();
  await expect(other.getByText(`Request ${handoff.reference}`)).toBeVisible();
  await expectSound(other, "inbox-details");
  await steer(other, "Put back");
  await other.getByRole("link", { name: "Back to the inbox" }).click();
  await expect(rowsIn(other, "Waiting")).toHaveCount(1);
  await expectSound(other, "inbox-list");

  const isThere = async () => {
    const headers = { authorization: `Bearer ${token}` };
    return (await (await other.request.get(`${server.url}/api/chat/status`, { headers })).json()).team.isThere;
  };
  expect(await isThere()).toBe(true);
  for (const page of [agent, other]) await page.getByRole("switch", { name: "Available" }).click();
  await expect.poll(isThere).toBe(false);

  await button(agent, "Erase").click();
  await agent.getByRole("dialog").getByRole("button", { name: "Erase" }).click();
  await agent.waitForURL(`${desk.home}/inbox`);
  await expect(rowsIn(other, "Waiting")).toHaveCount(0);
});
