import { and, eq } from "drizzle-orm";
import { database } from "@/db/client";
import { modelTrials } from "@/db/schema/global";
import type { TimedModel } from "@/lib/answers/ask-generator";
import { runTrial, type Trial } from "./run-trial";

/** One of the models that the server's settings name. */
export type ServerModel = TimedModel & { role: "generator" | "judge" };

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

/** Null until the model has been tried at this address. */
export async function readServerTrial({ name, address, role }: ServerModel): Promise<Trial | null> {
  const [row] = await database()
    .select()
    .from(modelTrials)
    .where(and(eq(modelTrials.model, name), eq(modelTrials.address, address), eq(modelTrials.role, role)));
  return (row?.result as Trial | undefined) ?? null;
}
