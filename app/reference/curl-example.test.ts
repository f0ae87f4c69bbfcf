import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { curlExample } from "./curl-example";

/** The arguments that a shell would hand to curl. */
function argumentsOf(command) {
  const env = { KEY: "secret", ID: "one", EDITION_ID: "two", DAY: "2025-01-01" };
  return execFileSync("/bin/sh", ["-c", `curl() { printf '%s\\0' "$@"; }; ${command}`], { env, encoding: "utf8" })
    .split("\0")
    .slice(0, -1);
}

test("a shell fills in the variables, and passes the body on as it is", () => {
  const example = { question: 'It\'s $HOME, `date` and \\ or "this"?\nA long second line follows.' };
  const given = argumentsOf(
    curlExample("post", "http://host/{id}/{editionId}", {
      security: [{ key: ["ask"] }],
      parameters: [{ name: "day", in: "query", required: true, schema: {} }],
      requestBody: { content: { "application/json": { example } } },
    }),
  );
  expect(given.slice(0, 5)).toEqual([
    "-X",
    "POST",
    "http://host/one/two?day=2025-01-01",
    "-H",
    "Authorization: Bearer secret",
  ]);
  expect(JSON.parse(given.at(-1))).toEqual(example);
});
