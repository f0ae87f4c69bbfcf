// The worker's process. It runs at low priority, so that chat stays quick while documents are read.
import { constants, setPriority } from "node:os";
import { closeDatabase } from "@/db/client";
import { startWorker } from "./start-worker";

setPriority(constants.priority.PRIORITY_LOW);
const asked = new Promise((resolve) => {
  for (const event of ["SIGINT", "SIGTERM"]) process.on(event, resolve);
});
const stop = await startWorker();
await asked;
await stop();
await closeDatabase();
process.exit(0);
