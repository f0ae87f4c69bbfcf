import { expect, test } from "vitest";
import { testWorkspace } from "./testing/test-workspace";

test("an upload is found", async () => {
  const workspace = await testWorkspace();
  await workspace.publish("a.md", "# Policy\n\n4.1 We pay for burst pipes.\n\n4.2 We pay for theft.");
  expect((await workspace.search("burst pipe"))[0].text).toMatch(/burst/);
});
