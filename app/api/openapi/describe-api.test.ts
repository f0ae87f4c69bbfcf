import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { GET } from "@/app/api/v1/openapi.json/route";
import { listRoutes } from "./list-routes";

const FOLDER = join(import.meta.dirname, "..", "v1");

const api = await (await GET(new Request("http://localhost/api/v1/openapi.json"), {})).json();
const operations = Object.entries(api.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({ path, method, ...operation })),
);

test("describes each method of each route file, and nothing else", () => {
  const exported = readdirSync(FOLDER, { recursive: true })
    .map((file) => file.replaceAll("\\", "/"))
    .filter((file) => /\/route\.tsx?$/.test(file) && !file.startsWith("[...unknown]"))
    .flatMap((file) => {
      const path = file.replace(/\/route\.tsx?$/, "").replace(/\[(\w+)\]/g, "{$1}");
      const source = readFileSync(join(FOLDER, file), "utf8");
      const methods = source.matchAll(/\b(?:const|function|as) (GET|POST|PUT|PATCH|DELETE)\b/g);
      return [...methods].map(([, method]) => `${method.toLowerCase()} /${path}`);
    });
  expect(exported).toContain("post /documents");
  expect(operations.map(({ method, path }) => `${method} ${path}`).sort()).toEqual(exported.sort());
});

test("is OpenAPI 3.1, in which every reference leads somewhere and no two operations share an id", () => {
  expect(api.openapi).toMatch(/^3\.1\./);
  const references = [...JSON.stringify(api).matchAll(/"\$ref":"#\/([^"]+)"/g)].map(([, target]) => target);
  expect(references).toContain("components/schemas/Citation");
  for (const target of references) expect(api).toHaveProperty(target.split("/"));
  expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(operations.length);
});

test("names each parameter of a path", () => {
  for (const { path, parameters } of operations) {
    const named = parameters.filter((each) => each.in === "path").map(({ name }) => `{${name}}`);
    expect(named, path).toEqual(path.match(/\{\w+\}/g) ?? []);
  }
});

test("says what a route needs, and how it may fail", () => {
  expect(api.paths["/search"].post.security).toEqual([{ key: ["ask"] }]);
  expect(api.paths["/workspaces"].post.security).toEqual([{ operator: [] }]);
  expect(operations.filter(({ security }) => !security.length).map(({ path }) => path)).toEqual(["/openapi.json"]);
  expect(Object.keys(api.paths["/documents"].post.responses).join(" ")).toBe(
    "202 400 401 403 404 409 413 415 429 500 503",
  );
});

test("gives each body an example that the route would take", async () => {
  for (const { path, handler } of await listRoutes()) {
    const { body, form, example } = handler.declaration;
    if (body) expect(body.safeParse(example).error, path).toBeUndefined();
    if (form) expect(Object.keys(form.shape), path).toEqual(expect.arrayContaining(Object.keys(example)));
  }
});
