import { setTimeout as sleep } from "node:timers/promises";
import { isNotNull } from "drizzle-orm";
import { editions } from "@/db/schema/documents";
import { inWorkspace, type Scope } from "@/db/workspace-transaction";

/** Returns when a worker has finished with every edition of the workspace, well or badly. */
export async function waitUntilRead(
  scope: Scope,
  options: { signal?: AbortSignal; onWait?: (left: number) => void } = {},
): Promise<void> {
  for (;;) {
    const left = await inWorkspace(scope, (tx) => tx.$count(editions, isNotNull(editions.stage)));
    if (!left) return;
    options.onWait?.(left);
    await sleep(100, undefined, { signal: options.signal });
  }
}
