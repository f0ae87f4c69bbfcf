import { readServerTrial, type ServerModel, tryServerModel } from "@/lib/answers/trial/server-trials";
import { recordModelState } from "@/lib/platform/model-states";
import { obtainModel, recordModelFailure } from "@/lib/search/obtain-model";
import { chooseJudge, serverModels } from "./choose-judge";
import { trialStateName } from "./describe-judge";

/** Gives each chat model its first trial, and fetches a local judge. Resolves to why that could not be done, or to null. */
export async function prepareJudge(): Promise<string | null> {
  const choice = chooseJudge();
  const faults: (string | null)[] = [];
  for (const model of serverModels()) faults.push(await tryOnce(model));
  if (choice.kind === "local") faults.push(await obtainModel(choice.name, "judge"));
  return faults.find(Boolean) ?? null;
}

async function tryOnce(model: ServerModel): Promise<string | null> {
  if (await readServerTrial(model)) return null;
  const name = trialStateName(model.name);
  try {
    await tryServerModel(model);
    await recordModelState({ name, state: "ready" });
    return null;
  } catch (error) {
    return recordModelFailure(name, error);
  }
}
