import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openDatabase } from "@/bin/launcher/open-database";
import { createScratchDatabase } from "@/db/scratch-database";
import { copyTemplate } from "./copy-template";

/** One real database for the run: the embedded one, or a new one in the server at TEST_DATABASE_URL. */
export default async function setUp({ provide }) {
  const dataDir = await mkdtemp(join(tmpdir(), "fineprint-test-"));
  const scratch = await createScratchDatabase();
  if (!scratch) await copyTemplate(dataDir);
  const settings = { FINEPRINT_DATA_DIR: dataDir, DATABASE_URL: scratch?.url ?? "" };
  Object.assign(process.env, settings);
  provide("settings", settings);
  const database = await openDatabase();
  return async () => {
    await database.close();
    await scratch?.drop();
    await rm(dataDir, { recursive: true, force: true });
  };
}
