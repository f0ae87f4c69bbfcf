import { once } from "node:events";
import { watch } from "node:fs";
import { join } from "node:path";
import { buildIfNeeded } from "@/bin/launcher/build-if-needed";
import { fetchModels } from "@/bin/launcher/fetch-models";
import { keepJudgeReady } from "@/bin/launcher/keep-judge-ready";
import { openDatabase } from "@/bin/launcher/open-database";
import { nextCommand, projectRoot, withTypeScript } from "@/bin/launcher/project";
import { seedSamples } from "@/bin/launcher/seed-samples";
import { type Supervised, supervise } from "@/bin/launcher/supervise";
import { localAddress, requireFreePort, waitUntilServing } from "@/bin/launcher/web-address";
import { firstOwnSlug } from "@/lib/access/find-workspace";
import { issueSetupToken } from "@/lib/access/first-owner";
import { SAMPLE_SLUG } from "@/lib/access/register-workspace";
import { config } from "@/lib/base/config";
import { AppError } from "@/lib/base/errors";
import { secretFor } from "@/lib/base/secret";
import { waitUntilRead } from "@/lib/documents/wait-until-read";

/** Runs the database, the worker and the web server until Ctrl-C, or until one of them cannot go on. */
export async function start({ dev = false }: { dev?: boolean }): Promise<void> {
  // The children run in the project's folder, so they get the folders as this process resolved them.
  const { FINEPRINT_DATA_DIR, FINEPRINT_MODEL_DIR } = config();
  Object.assign(process.env, { FINEPRINT_DATA_DIR, FINEPRINT_MODEL_DIR, NEXT_TELEMETRY_DISABLED: "1" });
  const ending = new AbortController();
  const ended = once(ending.signal, "abort");
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => ending.abort());
  const fail = (message: string): void => ending.abort(new AppError("internal", message));

  await requireFreePort();
  const database = await openDatabase();
  void database.ended.then(() =>
    fail("The embedded database stopped. Start Fineprint again; nothing that was saved is lost."),
  );
  const children: Supervised[] = [];
  const run: typeof supervise = (...args) => {
    ending.signal.throwIfAborted();
    const child = supervise(...args);
    void child.gaveUp.then(fail);
    children.push(child);
    return child;
  };
  try {
    await Promise.race([serve(dev, run, ending.signal), ended]);
    await ended;
  } finally {
    ending.abort();
    await Promise.all(children.map((child) => child.stop()));
    await database.close();
  }
  if (ending.signal.reason instanceof AppError) throw ending.signal.reason;
}

async function serve(dev: boolean, run: typeof supervise, signal: AbortSignal): Promise<void> {
  const { FINEPRINT_HOST, PORT, FINEPRINT_SAMPLES } = config();
  secretFor("member-session");
  await Promise.all([dev || buildIfNeeded(signal), fetchModels()]);

  const worker = run("worker", [...withTypeScript, join(projectRoot, "bin/worker/main.ts")]);
  if (dev) restartOnChange(worker, signal);
  const seeded = FINEPRINT_SAMPLES ? await seedSamples() : null;
  run("web server", [nextCommand, dev ? "dev" : "start", "--hostname", FINEPRINT_HOST, "--port", String(PORT)], !dev);
  if (seeded) console.log("Reading the sample documents.");
  await Promise.all([waitUntilServing(signal), seeded && waitUntilRead(seeded, { signal })]);
  await printAddresses();
  void keepJudgeReady(signal);
}

/** Next reloads the web app's code by itself. */
function restartOnChange(worker: Supervised, signal: AbortSignal): void {
  let quiet: NodeJS.Timeout | undefined;
  for (const folder of ["lib", "db", "bin"]) {
    watch(join(projectRoot, folder), { recursive: true, signal }, () => {
      clearTimeout(quiet);
      quiet = setTimeout(worker.restart, 1000);
    }).on("error", () => {});
  }
}

async function printAddresses(): Promise<void> {
  const { FINEPRINT_PUBLIC_URL, FINEPRINT_SAMPLES } = config();
  const base = FINEPRINT_PUBLIC_URL?.replace(/\/$/, "") ?? localAddress();
  const token = await issueSetupToken();
  const slug = await firstOwnSlug();
  const lines = [
    slug && `  Your customers' chat     ${base}/c/${slug}`,
    FINEPRINT_SAMPLES && `  Try the sample chat      ${base}/c/${SAMPLE_SLUG}`,
    token ? `  Create the first owner   ${base}/setup?token=${token}` : `  Open the console         ${base}/admin`,
  ];
  console.log(`\nFineprint is ready. Ctrl-C stops it.\n\n${lines.filter(Boolean).join("\n")}\n`);
}
