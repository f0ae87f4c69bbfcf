import { setTimeout as sleep } from "node:timers/promises";
import type { Scope } from "@/db/workspace-transaction";
import { openWork } from "./open-work";

const PAUSE_MS = 250;

/**
 * Call before storing an upload. While this process has questions to answer, a workspace's uploads go on one after
 * another with a pause between them: a customer waits for an answer, and a script can wait for its files.
 */
export async function giveWayToQuestions({ workspaceId }: Pick<Scope, "workspaceId">): Promise<void> {
  const { uploadTurns, line } = openWork;
  const before = uploadTurns.get(workspaceId) ?? Promise.resolve();
  const after = before.then(async () => {
    if (line.size) await sleep(PAUSE_MS);
    if (uploadTurns.get(workspaceId) === after) uploadTurns.delete(workspaceId);
  });
  uploadTurns.set(workspaceId, after);
  await before;
}
