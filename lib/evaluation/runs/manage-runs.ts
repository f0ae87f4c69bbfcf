import { and, desc, eq, notInArray, type SQL } from "drizzle-orm";
import { qualityResults, qualityRuns } from "@/db/schema/quality";
import { inWorkspace } from "@/db/workspace-transaction";
import { recordChange } from "@/lib/access/audit/record-change";
import { type Member, requireRole } from "@/lib/access/scopes";
import { AppError } from "@/lib/base/errors";
import { isUuid } from "@/lib/base/validate";
import { canBeScored } from "@/lib/evaluation/saved/saved-question";
import { lockSavedQuestions } from "@/lib/evaluation/saved/write-question";
import { inWorkspaceWithJobs } from "@/lib/platform/jobs";

const KEPT_RUNS = 10;

/**
 * Queues a run of every test question that can be scored, and returns its id. If a run is already in progress, it
 * returns that run's id.
 */
export async function startRun(member: Member): Promise<string> {
  requireRole(member, "editor");
  return inWorkspaceWithJobs(member, async (tx, enqueue) => {
    const questions = (await lockSavedQuestions(tx, member)).filter(canBeScored);
    const runs = await tx.select().from(qualityRuns).orderBy(desc(qualityRuns.createdAt));
    const running = runs.find(({ state }) => state === "running");
    if (running) return running.id;
    if (!questions.length)
      throw new AppError("conflict", "There is nothing to run. Save a question with its right clause first.");

    const kept = runs.filter(({ state }) => state === "done").slice(0, KEPT_RUNS - 1);
    await tx.delete(qualityRuns).where(
      notInArray(
        qualityRuns.id,
        kept.map(({ id }) => id),
      ),
    );
    const runId = crypto.randomUUID();
    await tx.insert(qualityRuns).values({ id: runId });
    await tx.insert(qualityResults).values(questions.map(({ id }) => ({ runId, questionId: id })));
    await recordChange(tx, member, { area: "answers", action: "Started a quality run", subjectId: runId });
    await enqueue("run-quality", runId);
    return runId;
  });
}

export function isRunning(id: string): SQL | undefined {
  return and(eq(qualityRuns.id, id), eq(qualityRuns.state, "running"));
}

/** Cancels a run. The worker stops after its current question. A run that has already ended is left unchanged. */
export async function cancelRun(member: Member, id: string): Promise<void> {
  requireRole(member, "editor");
  await inWorkspace(member, async (tx) => {
    if (!isUuid(id) || !(await tx.$count(qualityRuns, eq(qualityRuns.id, id))))
      throw new AppError("not_found", "There is no such run.");
    const stopped = await tx.update(qualityRuns).set({ state: "cancelled" }).where(isRunning(id)).returning();
    if (stopped.length)
      await recordChange(tx, member, { area: "answers", action: "Cancelled a quality run", subjectId: id });
  });
}
