import { afterAll, inject } from "vitest";
import { closeDatabase } from "@/db/client";
import { closeQueue } from "@/lib/platform/jobs";

Object.assign(process.env, inject("settings"));
for (const name of ["OPENAI_API_KEY", "OPENAI_BASE_URL", "FINEPRINT_S3_URL"]) delete process.env[name];
// The local judge is large and slow, so only the tests that are about it load it.
process.env.FINEPRINT_JUDGE = "off";

afterAll(async () => {
  await closeQueue();
  await closeDatabase();
});
