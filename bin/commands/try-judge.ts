import { withDatabase } from "@/bin/launcher/reach-database";
import { serverModels } from "@/lib/answers/judge/choose-judge";
import { describeJudge } from "@/lib/answers/judge/describe-judge";
import { tryServerModel } from "@/lib/answers/trial/server-trials";
import { AppError } from "@/lib/base/errors";
import { report } from "./report";

/** Tries the server's chat models again, and stores the results in its own database. Resolves to whether all passed. */
export async function runTrial(json: boolean): Promise<boolean> {
  const models = serverModels();
  if (!models.length)
    throw new AppError("invalid_request", "There is no generator to try. Set OPENAI_API_KEY or OPENAI_BASE_URL.");
  return withDatabase(async () => {
    const trials = [];
    for (const model of models) trials.push({ model: model.name, ...(await tryServerModel(model)) });
    await report(json, trials, (await describeJudge()).message);
    return trials.every(({ grade }) => grade === "writes" || grade === "judges");
  });
}
