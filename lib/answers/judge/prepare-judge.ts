import { recordModelState } from "@/lib/platform/model-states";
import { obtainModel, recordModelFailure } from "@/lib/search/obtain-model";
import { chooseJudge } from "./choose-judge";
import { trialStateName } from "./describe-judge";
import { readTrial, tryJudge } from "./try-judge";

/** Fetches the local judge, or gives a generator its first trial. Resolves to why that could not be done, or to null. */
export async function prepareJudge(): Promise<string | null> {
  const choice = chooseJudge();
  if (choice.kind === "local") return obtainModel(choice.name, "judge");
  if (choice.kind === "none" || (await readTrial(choice.model))) return null;
  const name = trialStateName(choice.model.name);
  try {
    await tryJudge(choice.model);
    await recordModelState({ name, state: "ready" });
    return null;
  } catch (error) {
    return recordModelFailure(name, error);
  }
}
