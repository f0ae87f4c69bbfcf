import { randomBytes, randomUUID } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach, describe, expect, test, vi } from "vitest";
import { config } from "@/lib/base/config";
import { outageOf } from "@/lib/base/outage";
import { loopbackServer } from "@/lib/models/testing/loopback-server";
import * as files from "@/lib/platform/file-store";
import { listOriginals } from "@/lib/platform/testing/list-originals";
import { bucketStore } from "./bucket-store";

const dataDir = mkdtempSync(join(tmpdir(), "fineprint-files-"));
afterAll(() => rmSync(dataDir, { recursive: true, force: true }));
afterEach(() => vi.unstubAllEnvs());

/** TEST_S3_URL is a bucket's address with its keys: http://ACCESS:SECRET@127.0.0.1:8333/BUCKET. */
const given = new URL(process.env.TEST_S3_URL || "http://unset");
const bucket = {
  url: `${given.origin}${given.pathname}`,
  accessKey: decodeURIComponent(given.username),
  secretKey: decodeURIComponent(given.password),
  prefix: "/tests/contract/",
  region: "us-east-1",
};
const inFolder = { FINEPRINT_DATA_DIR: dataDir, FINEPRINT_S3_URL: "" };
const inBucket = {
  FINEPRINT_S3_URL: bucket.url,
  FINEPRINT_S3_ACCESS_KEY: bucket.accessKey,
  FINEPRINT_S3_SECRET_KEY: bucket.secretKey,
  FINEPRINT_S3_PREFIX: bucket.prefix,
};

function use(settings) {
  for (const [name, value] of Object.entries(settings)) vi.stubEnv(name, value);
  return [{ workspaceId: randomUUID() }, { workspaceId: randomUUID() }];
}
const failureOf = (work) => work.then(null, (error) => error);

for (const [kind, settings] of Object.entries({ folder: inFolder, s3: inBucket })) {
  describe.runIf(kind === "folder" || process.env.TEST_S3_URL)(`the ${kind} store`, () => {
    test("gives back the very bytes, to their own workspace alone", async () => {
      const [own, other] = use(settings);
      for (const bytes of [Buffer.alloc(0), randomBytes(100).subarray(7, 50), randomBytes(9_000_000)]) {
        await files.saveOriginal(own, "a", bytes);
        expect(bytes.equals(await files.readOriginal(own, "a"))).toBe(true);
      }
      await expect(files.readOriginal(other, "a")).rejects.toMatchObject({ code: "not_found" });
      await files.removeAllOriginals(own);
    });

    test("removes one file or all of a workspace's, twice over, and leaves another workspace's", async () => {
      const [own, other] = use(settings);
      for (const scope of [own, other])
        for (const id of ["a", "b", "c"]) await files.saveOriginal(scope, id, randomBytes(4));
      for (const _ of [1, 2]) await files.removeOriginal(own, "b");
      expect((await listOriginals(own)).sort()).toEqual(["a", "c"]);
      for (const _ of [1, 2]) await files.removeAllOriginals(own);
      expect(await listOriginals(own)).toEqual([]);
      await expect(files.readOriginal(own, "a")).rejects.toMatchObject({ code: "not_found" });
      expect(await listOriginals(other)).toHaveLength(3);
      await files.removeAllOriginals(other);
    });

    test("passes its check", async () => {
      use(settings);
      expect(await files.checkFileStore()).toBe(kind);
    });
  });
}

describe.runIf(process.env.TEST_S3_URL)("a bucket", () => {
  test("is listed over several pages", async () => {
    const [store, folder, names] = [bucketStore(bucket, 2), randomUUID(), ["a", "b", "c", "d", "e"]];
    for (const name of names) await store.save(folder, name, randomBytes(4));
    expect(await store.list(folder)).toEqual(names);
    await store.removeFolder(folder);
  });

  test("with a wrong key or name is an outage that says so, and never a missing file", async () => {
    const [own] = use({ ...inBucket, FINEPRINT_S3_SECRET_KEY: "mistaken" });
    expect(outageOf(await failureOf(files.checkFileStore())).message).toMatch(/SignatureDoesNotMatch/);
    use({ ...inBucket, FINEPRINT_S3_URL: `${bucket.url}-misspelt` });
    expect(outageOf(await failureOf(files.readOriginal(own, "a"))).message).toMatch(/NoSuchBucket/);
  });
});

test("a bucket's passing fault is tried again, and a lasting one is an outage", async () => {
  const statuses = [503, 200, 500, 500, 500];
  const site = await loopbackServer((_request, response) => void response.writeHead(statuses.shift()).end("kept"));
  const store = bucketStore({ ...bucket, url: site.url, accessKey: "a", secretKey: "b" });
  expect(Buffer.from(await store.read("w", "a")).toString()).toBe("kept");
  expect(outageOf(await failureOf(store.save("w", "a", randomBytes(4)))).message).toMatch(/HTTP 500/);
});

test("a folder that cannot be written fails the check", async () => {
  writeFileSync(join(dataDir, "plain"), "");
  use({ ...inFolder, FINEPRINT_DATA_DIR: join(dataDir, "plain") });
  await expect(files.checkFileStore()).rejects.toThrow(/cannot write to its data folder/);
});

test("a bucket without its keys stops the start", () => {
  const half = { FINEPRINT_S3_URL: "http://127.0.0.1:8333/originals", FINEPRINT_S3_ACCESS_KEY: "a" };
  expect(() => config(half)).toThrow(/FINEPRINT_S3_SECRET_KEY: is needed/);
});
