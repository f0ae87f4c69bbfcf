import { join } from "node:path";
import { config } from "@/lib/base/config";
import { nextCommand, projectRoot, withTypeScript } from "./project";
import type { Supervised, supervise } from "./supervise";

export function runWorker(run: typeof supervise): Supervised {
  return run("worker", [...withTypeScript, join(projectRoot, "bin/worker/main.ts")]);
}

export function runWebServer(run: typeof supervise, dev = false): Supervised {
  const { FINEPRINT_HOST, PORT } = config();
  const args = [nextCommand, dev ? "dev" : "start", "--hostname", FINEPRINT_HOST, "--port", String(PORT)];
  return run("web server", args, !dev);
}
