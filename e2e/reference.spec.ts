import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect } from "@playwright/test";
import { expectSound, openDesk, test } from "./support/desk";
import { watchPolicy } from "./support/watch-policy";

const desk = openDesk("Reference");

test("the reference shows every route of the OpenAPI file, with a command that works", async () => {
  const { page, server } = desk;
  const { paths } = await desk.call("GET", "openapi.json");
  const routes = Object.values(paths).flatMap((methods) => Object.values(methods));
  await page.goto(`${server.url}/reference`);
  await expect(page.locator("main li a")).toHaveCount(routes.length);
  await expectSound(page, "reference");

  const run = async (id: string) => {
    const command = await page.locator(`#${id} pre`).textContent();
    const env = { PATH: process.env.PATH, KEY: desk.apiKey };
    return (await promisify(execFile)("sh", ["-c", command], { env })).stdout;
  };
  await page.getByRole("link", { name: "Answer a question" }).click();
  expect(JSON.parse(await run("postSearch"))).toEqual({ passages: [] });
  expect(await run("postMcp")).toContain('"name":"read-clause"');
  await expectSound(page, "reference-asking");

  await page.locator("#postAnswers").getByRole("link", { name: "Answer", exact: true }).click();
  await expect(page.getByRole("heading", { name: "Answer", exact: true })).toBeInViewport();
});

test("each page has a nonce of its own, and only the chat may be framed", async ({ request }) => {
  const nonces = new Set();
  const pages = ["/sign-in", "/sign-in", "/nowhere", "/api/nowhere", `/c/${desk.slug}`, "/c/nobody"];
  for (const path of pages) {
    const response = await request.get(desk.server.url + path);
    const { "content-security-policy": policy, "x-frame-options": framing } = response.headers();
    const nonce = /^script-src 'nonce-([^']+)' 'strict-dynamic';/.exec(policy)?.[1];
    nonces.add(nonce);
    const scripts = (await response.text()).match(/<script[^>]*>/g);
    expect(scripts.filter((tag) => !tag.includes(`nonce="${nonce}"`))).toEqual([]);
    expect([policy.includes("frame-ancestors 'none'"), framing], path).toEqual(
      path.startsWith("/c/") ? [false, undefined] : [true, "DENY"],
    );
  }
  expect(nonces.size).toBe(pages.length);
  expect((await request.get(`${desk.server.url}/api/v1/documents`)).headers()).toMatchObject({
    "content-security-policy": "default-src 'none'; frame-ancestors 'none'; sandbox",
    "x-content-type-options": "nosniff",
  });
});

test("markup that gets into a page cannot run", async ({ page, context }) => {
  const blocked: string[] = [];
  await watchPolicy(context, blocked);
  await page.goto(`${desk.server.url}/sign-in`);
  await page.evaluate(() => document.body.insertAdjacentHTML("beforeend", '<img src="data:," onerror="window.ran=1">'));
  await expect.poll(() => blocked).toEqual([expect.stringContaining("script-src-attr blocked inline")]);
  expect(await page.evaluate("window.ran")).toBeUndefined();
});
