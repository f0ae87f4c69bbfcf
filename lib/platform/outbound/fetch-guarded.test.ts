import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { fetchGuarded } from "./fetch-guarded";
import { isAllowedAddress } from "./is-allowed-address";
import { startSite } from "./testing/loopback-site";

// These addresses are only classified. Nothing here connects to anything but its own loopback server.
test.each([
  ...["127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1", "224.0.0.1"],
  ...[
    "::",
    "::1",
    "fe80::1",
    "fd00::1",
    "::ffff:10.0.0.1",
    "::ffff:7f00:1",
    "64:ff9b::a00:1",
    "2002:a00:1::",
    "::7f00:1",
  ],
])("%s is private", (address) => {
  expect(isAllowedAddress("site.test", address, [])).toBe(false);
});

test("a public address is allowed, and a private one by its host, itself or its range", () => {
  expect(isAllowedAddress("site.test", "93.184.216.34", [])).toBe(true);
  for (const entry of ["Wiki.test", "10.1.2.3", "10.1.0.0/16"])
    expect(isAllowedAddress("wiki.test", "10.1.2.3", [entry])).toBe(true);
  expect(isAllowedAddress("wiki.test", "10.1.2.3", ["other.test", "10.2.0.0/16", "fd00::/8"])).toBe(false);
});

let site;
beforeAll(async () => {
  site = await startSite();
});
beforeEach(() => {
  site.requests.length = 0;
});
afterAll(() => site.close());

const get = (url, guard = site.guard, maxBytes = 2 ** 20) => fetchGuarded(new URL(url), { guard, maxBytes });

test("a name that resolves to loopback is refused before any request, however the address is written", async () => {
  const strict = { ...site.guard, allowed: [] };
  for (const host of ["help.test", "127.0.0.1", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]"]) {
    await expect(get(`http://${host}:${site.port}/`, strict)).rejects.toThrow(/private or local address/);
  }
  expect(site.requests).toEqual([]);
});

test("a redirect is followed to an allowed host, and refused to another or to another scheme", async () => {
  site.pages.set("/moved", { status: 301, headers: { location: "/here" } });
  site.pages.set("/here", { body: "Here." });
  site.pages.set("/inward", { status: 302, headers: { location: `http://inner.test:${site.port}/secret` } });
  site.pages.set("/file", { status: 302, headers: { location: "file:///nothing" } });
  site.pages.set("/loop", { status: 302, headers: { location: "/loop" } });
  expect(Buffer.from((await get(site.url("/moved"))).bytes).toString()).toBe("Here.");
  await expect(get(site.url("/inward"))).rejects.toThrow(/inner.test is a private or local address/);
  await expect(get(site.url("/file"))).rejects.toThrow(/Only http and https/);
  await expect(get(site.url("/loop"))).rejects.toThrow(/redirects more than/);
  expect(site.requests).not.toContain("/secret");
});

test("the connection goes to the address that was checked, with no second look-up", async () => {
  let lookUps = 0;
  const guard = { allowed: ["127.0.0.1"], resolve: async () => (lookUps++ ? [] : ["127.0.0.1"]) };
  expect((await get(site.url("/absent"), guard)).status).toBe(404);
  expect(lookUps).toBe(1);
});

test("the size limit counts what a compressed response unpacks to", async () => {
  site.pages.set("/large", { body: gzipSync(Buffer.alloc(2 ** 21)), headers: { "content-encoding": "gzip" } });
  await expect(get(site.url("/large"))).rejects.toThrow(/larger than 1 MB/);
});
