import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { keepOutEnvFiles } from "./keep-out-env-files";

test("a .env file never reaches the web server alone", () => {
  const folder = mkdtempSync(join(tmpdir(), "fineprint-env-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, ".env"), "POSTGRES_PASSWORD=a\nFINEPRINT_SECRET=compose\nPORT=1\nHF_TOKEN=\n");
  vi.stubEnv("FINEPRINT_SECRET", undefined).stubEnv("PORT", "2").stubEnv("__NEXT_PROCESSED_ENV", undefined);
  const script = `require("@next/env").loadEnvConfig(process.argv[1]).combinedEnv.FINEPRINT_SECRET`;
  const readByNext = () => String(execFileSync(process.execPath, ["-p", `String(${script})`, folder])).trim();
  const said = vi.spyOn(console, "error").mockImplementation(() => {});

  expect(readByNext()).toBe("compose");
  keepOutEnvFiles(folder);
  expect(readByNext()).toBe("undefined");
  expect(said.mock.calls).toEqual([[expect.stringContaining("does not read .env, which sets FINEPRINT_SECRET. ")]]);
  expect(() => keepOutEnvFiles(folder, true)).toThrow("node --env-file=.env bin/fineprint.js start --dev");
});
