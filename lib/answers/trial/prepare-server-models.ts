import { obtainModel, recordModelFailure } from "@/lib/search/obtain-model";
import { serverJudge, serverModels } from "./server-models";
import { outageName, readServerTrial, tryServerModel } from "./server-trials";

/** Gives the server's chat models their first trial, and fetches a local judge. Resolves to the first fault, or to null. */
export async function prepareServerModels(): Promise<string | null> {
  const faults: (string | null)[] = [];
  for (const model of serverModels()) {
    if ((await readServerTrial(model)).trial) continue;
    await tryServerModel(model).catch(async (error) => faults.push(await recordModelFailure(outageName(model), error)));
  }
  const judge = serverJudge();
  if (judge.kind === "local") faults.push(await obtainModel(judge.name, "judge"));
  return faults.find(Boolean) ?? null;
}
