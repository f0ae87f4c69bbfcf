import { readFile } from "node:fs/promises";
import { DrizzleQueryError } from "drizzle-orm";
import { expect, test } from "vitest";
import { AppError } from "@/lib/base/errors";
import { explainFault } from "./explain-fault";

const failedQuery = (facts) =>
  new DrizzleQueryError("insert", ["my burst pipe"], Object.assign(new Error("Row (my burst pipe) is refused"), facts));

test("a failed query is told by its code and constraint, and never by its values", () => {
  const fault = explainFault(failedQuery({ severity: "ERROR", code: "23514", constraint_name: "refused" }));
  expect(fault.details).toMatch(/"code": "23514".*"constraint_name": "refused"/s);
  expect(JSON.stringify(fault)).not.toContain("burst pipe");
});

test("an expected failure, an outage and a fault of the file system each get their sentence", async () => {
  expect(explainFault(new AppError("conflict", "It exists."))).toEqual({ code: "conflict", message: "It exists." });
  expect(explainFault(failedQuery({ code: "57P01" }))).toEqual({
    code: "unavailable",
    message: "The database does not answer.",
  });
  expect(await readFile("no-such-file").catch(explainFault)).toEqual({
    code: "internal",
    message: "ENOENT: no such file or directory, open 'no-such-file'",
  });
});
