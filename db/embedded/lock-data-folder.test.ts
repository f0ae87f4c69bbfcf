import { expect, test } from "vitest";
import { lockDataFolder } from "./lock-data-folder";

test("a folder that cannot be locked is not said to be in use", async () => {
  await expect(lockDataFolder("no-such-folder")).rejects.toThrow(/^The data folder .* cannot be written to: ENOENT/);
});
