import { fetchModels } from "@/bin/launcher/fetch-models";
import { runWorker } from "@/bin/launcher/programs";
import { enterProject } from "@/bin/launcher/project";
import { requireSharedDatabase } from "@/bin/launcher/require-shared-database";
import { runUntilStopped } from "@/bin/launcher/run-until-stopped";

/** Runs one worker, beside any number of others. */
export async function worker({ json }: { json?: boolean }): Promise<void> {
  requireSharedDatabase("worker");
  enterProject();
  await runUntilStopped(async ({ run }) => {
    await fetchModels();
    runWorker(run);
    console.log(json ? JSON.stringify({ ready: true }) : "The worker is running. Ctrl-C stops it.");
  });
}
