import { defineConfig } from "@playwright/test";
import { findChromium } from "./e2e/support/find-chromium";

// Kept in the environment, so that each worker does not look again.
process.env.CHROMIUM_PATH = findChromium();

export default defineConfig({
  testDir: "e2e",
  // Each file starts a whole server, with its database and models.
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
    contextOptions: { reducedMotion: "reduce" },
    launchOptions: {
      executablePath: process.env.CHROMIUM_PATH,
      args: [
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
      ],
    },
  },
});
