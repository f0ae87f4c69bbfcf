import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const resolve = { alias: { "@": fileURLToPath(new URL(".", import.meta.url)) } };
const shared = { testTimeout: 120_000, hookTimeout: 120_000, env: { FINEPRINT_LOG_LEVEL: "silent" } };
const exclude = ["**/node_modules/**", ".next*/**"];

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      {
        resolve,
        test: { ...shared, name: "unit", include: ["**/*.test.ts"], exclude: [...exclude, "**/*.db.test.ts"] },
      },
      {
        resolve,
        test: {
          ...shared,
          name: "database",
          include: ["**/*.db.test.ts"],
          exclude,
          globalSetup: "db/testing/global-setup.ts",
          setupFiles: "db/testing/setup.ts",
        },
      },
    ],
  },
});
