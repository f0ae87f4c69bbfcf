// Runs a command while the web app is built for the browser tests, since neither keeps two cores busy alone.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { buildIfNeeded } from "@/bin/launcher/build-if-needed";

const [command, ...args] = process.argv.slice(2);
process.env.NEXT_TELEMETRY_DISABLED = "1";
const failed = new AbortController();
// A build that fails here is tried again, and reported, by the first browser test.
const built = buildIfNeeded(failed.signal).catch(() => {});
const [code] = await once(spawn(command, args, { stdio: "inherit", shell: process.platform === "win32" }), "exit");
if (code !== 0) failed.abort();
await built;
process.exitCode = code ?? 1;
