import { grant } from "./grant";
import type { Worker } from "./scopes";

export function workerScope(workspaceId: string): Worker {
  return grant<Worker>({ kind: "worker", workspaceId });
}
