import { expect, onTestFinished, test } from "vitest";
import { fetchThroughGuard } from "./fetch-through-guard";
import { startSite } from "./testing/loopback-site";

async function site() {
  const started = await startSite();
  onTestFinished(() => void started.close());
  started.pages.set("/", { body: "Hello", headers: { connection: "close" } });
  return started;
}

test("an allowed host is reached, and a redirect is not followed", async () => {
  const { url, guard, pages, requests } = await site();
  const send = fetchThroughGuard(guard);
  expect(await (await send(url("/"))).text()).toBe("Hello");
  pages.set("/moved", { status: 307, headers: { location: url("/"), connection: "close" } });
  await expect(send(url("/moved"), { method: "POST", body: "{}" })).rejects.toThrow(/redirects, which is not followed/);
  expect(requests).toEqual(["/", "/moved"]);
});

test("a private address is refused, by name and by number", async () => {
  const { url, port, guard, requests } = await site();
  const send = fetchThroughGuard({ ...guard, allowed: ["other.test"] });
  for (const address of [url("/"), `http://127.0.0.1:${port}/`])
    await expect(send(address)).rejects.toThrow(/private or local/);
  expect(requests).toEqual([]);
});

test("a name that leads elsewhere by the time of the connection is refused", async () => {
  const { url, requests } = await site();
  const answers = [["::1"], ["127.0.0.1"]];
  const send = fetchThroughGuard({ resolve: async () => answers.shift(), allowed: ["::1"] });
  await expect(send(url("/"))).rejects.toMatchObject({ cause: { code: "forbidden" } });
  expect(requests).toEqual([]);
});
