import { and, eq } from "drizzle-orm";
import { database } from "@/db/client";
import { modelTrials } from "@/db/schema/global";
import { modelState } from "@/lib/platform/model-states";
import type { GradedModel } from "./grades";
import { runTrial, type Trial } from "./run-trial";
import type { ServerModel } from "./server-models";

/** Tries the model, and stores the result. An outage throws, and stores nothing. */
export async function tryServerModel(model: ServerModel): Promise<Trial> {
  const { name, address, role } = model;
  const set = { result: await runTrial(model, { onlyJudge: role === "judge" }), triedAt: new Date() };
  await database()
    .insert(modelTrials)
    .values({ model: name, address, role, ...set })
    .onConflictDoUpdate({ target: [modelTrials.model, modelTrials.address, modelTrials.role], set });
  return set.result;
}

/** The name under which a trial's outage is kept among the models' states. */
export const outageName = ({ name, role }: ServerModel): string => `${name} in its trial as the ${role}`;

/** A result holds for one model at one address. */
export async function readServerTrial(model: ServerModel): Promise<GradedModel> {
  const { name, address, role } = model;
  const [row] = await database()
    .select()
    .from(modelTrials)
    .where(and(eq(modelTrials.model, name), eq(modelTrials.address, address), eq(modelTrials.role, role)));
  const untried = { ...model, isOwn: false, trial: null, triedAt: null, progress: null, error: null };
  if (row) return { ...untried, trial: row.result as Trial, triedAt: row.triedAt };
  const outage = await modelState(outageName(model));
  // One from before this process began may have been mended by the settings that it was started with.
  const isRecent = outage && outage.updatedAt.getTime() > performance.timeOrigin;
  return isRecent ? { ...untried, error: outage.error } : { ...untried, progress: 0 };
}
