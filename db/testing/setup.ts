import { afterAll, inject } from "vitest";
import { closeDatabase } from "@/db/client";
import { closeQueue } from "@/lib/platform/jobs";

Object.assign(process.env, inject("settings"));
for (const name of ["OPENAI_API_KEY", "OPENAI_BASE_URL"]) delete process.env[name];

afterAll(async () => {
  await closeQueue();
  await closeDatabase();
});
