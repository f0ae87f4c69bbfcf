import { setTimeout as sleep } from "node:timers/promises";
import { isNotNull } from "drizzle-orm";
import { editions } from "@/db/schema/documents";
import { inWorkspace, type Scope } from "@/db/workspace-transaction";

/** Returns when a worker has finished with every edition of the workspace, well or badly. */
export async function waitUntilRead(scope: Scope, { signal }: { signal?: AbortSignal } = {}): Promise<void> {
  while (await inWorkspace(scope, (tx) => tx.$count(editions, isNotNull(editions.stage))))
    await sleep(100, undefined, { signal });
}
