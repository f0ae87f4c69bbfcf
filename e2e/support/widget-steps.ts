import { createRequire } from "node:module";
import { expect, type FrameLocator, type Locator, type Page } from "@playwright/test";
import { SignJWT } from "jose";
import { type UploadFields, uploadForm } from "@/lib/documents/upload-form";
import type { Server } from "./start-server";

export const launcher = (page: Page): Locator => page.getByRole("button", { name: /^(Help chat|Hilfe-Chat)$/ });
export const chatIn = (page: Page): FrameLocator => page.frameLocator("iframe");

/** Calls the widget as the site's own script would. */
export const command = (page: Page, ...call: unknown[]): Promise<void> =>
  page.evaluate((args) => window.Fineprint(...args), call);

/** The events that the host site has heard, with any fault of its own, such as a breach of its policy. */
export const heard = (page: Page): Promise<Record<string, string>[]> => page.evaluate(() => window.heard);

export async function expectHeard(page: Page, event: object): Promise<void> {
  await expect.poll(() => heard(page)).toContainEqual(expect.objectContaining(event));
}

const fromHere = createRequire(import.meta.url);
const axeSource: string = createRequire(fromHere.resolve("@axe-core/playwright"))("axe-core").source;

/** WCAG 2.2 AA, in the site and in the frame. AxeBuilder does not enter a frame that lies in a shadow root. */
export async function expectWidgetAccessible(page: Page): Promise<void> {
  expect(page.frames()).toHaveLength(2);
  for (const frame of page.frames()) {
    await frame.evaluate(axeSource);
    const { violations, passes } = await frame.evaluate(() =>
      axe.run({ runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], iframes: false, preload: false }),
    );
    expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
    expect(passes.map(({ id }) => id)).toContain("color-contrast");
  }
}

export type Business = Awaited<ReturnType<typeof openBusiness>>;

/** A workspace that is managed as a business's own systems would manage it. */
export async function openBusiness(server: Server, operatorToken: string, name: string) {
  async function call(token: string, method: string, path: string, body?: object) {
    const response = await fetch(`${server.url}/api/v1${path}`, {
      method,
      headers: { authorization: `Bearer ${token}` },
      body: body instanceof FormData ? body : JSON.stringify(body),
    });
    expect(response.ok, await response.clone().text()).toBe(true);
    return response.json();
  }
  const { id, slug, apiKey, identitySecret } = await call(operatorToken, "POST", "/workspaces", { name });
  const api = (method: string, path: string, body?: object) => call(apiKey, method, path, body);

  async function publish(fileName: string, content: string | Uint8Array, fields: UploadFields): Promise<string> {
    const added = await api("POST", "/documents", uploadForm(fileName, content, fields));
    const status = async () => (await api("GET", `/documents/${added.id}`)).status;
    await expect.poll(status, { timeout: 100_000, intervals: [200] }).toBe("ready");
    return added.id;
  }

  const sign = (claims: object, expires = "5m", secret = identitySecret): Promise<string> =>
    new SignJWT({ ...claims })
      .setProtectedHeader({ alg: "HS256" })
      .setExpirationTime(expires)
      .sign(new TextEncoder().encode(secret));

  return { id, slug, api, publish, sign };
}

/** Chromium drops a click on another origin's frame until it has drawn it, so this waits until the pointer gets through. */
export async function openWidget(page: Page): Promise<void> {
  await launcher(page).click();
  const heading = chatIn(page).getByRole("heading", { level: 1 });
  let step = 0;
  const isReached = async () => {
    await heading.hover({ position: { x: 2 + (step++ % 2), y: 2 } });
    return heading.evaluate((element) => element.matches(":hover"));
  };
  await expect.poll(isReached).toBe(true);
}
