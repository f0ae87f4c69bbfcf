import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { formerMultilingualEmbedder, locateModel } from "./locate-model";
import { testModels } from "./testing/test-models";

test.each([testModels.embedder, testModels.multilingual, testModels.reranker])("pins $name", ({ name, role }) => {
  expect(locateModel(name, role)).toMatchObject({
    revision: expect.stringMatching(/^[0-9a-f]{40}$/),
    weightsSha256: expect.stringMatching(/^[0-9a-f]{64}$/),
  });
});

test.each([
  ["owner/model", { kind: "hub", repository: "owner/model", revision: "main" }],
  ["owner/model@v1.2", { kind: "hub", repository: "owner/model", revision: "v1.2" }],
  ["./models/mine", { kind: "folder", path: resolve("models/mine") }],
  ["~/mine", { kind: "folder", path: join(homedir(), "mine") }],
  ["hosted:owner/model:latest", { kind: "hosted", model: "owner/model:latest" }],
])("reads the name %s", (name, location) => {
  expect(locateModel(name, "embedder")).toMatchObject(location);
});

test.each(["", "none", "hosted:", "owner/../model", "owner/model?x=1", "two words"])("refuses the name %j", (name) => {
  expect(() => locateModel(name, "embedder")).toThrow("does not name a model");
});

test("finds the former multilingual default in the folder where release 0.1.0 prepared it", () => {
  expect(locateModel(formerMultilingualEmbedder, "embedder").home).toMatch(/MiniLM-L12-v2-1c18752928af$/);
});

test("keeps apart models that differ in owner, revision or role", () => {
  const homes = ["a/model", "b/model", "a/model@old"].map((name) => locateModel(name, "embedder").home);
  expect(new Set([...homes, locateModel("a/model", "reranker").home]).size).toBe(4);
});
